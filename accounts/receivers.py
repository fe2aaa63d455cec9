from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from live.digests import digest
from live.hub import publish_on_commit, user_group
from live.visitors import HOLDER

from . import login_links, shared_phones
from .models import User


@receiver(user_logged_in)
def give_the_phone_to_its_account(request: HttpRequest, user: User, **kwargs: Any) -> None:
    request.session.pop(HOLDER, None)
    if user.is_member:
        shared_phones.note_password(request)


@receiver(user_logged_out)
def close_this_browsers_sockets(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        publish_on_commit(
            user_group(user.phone_id), {"type": "session_changed", "session": digest(request.session.session_key or "")}
        )


@receiver(user_logged_out)
def let_the_cookie_go(request: Any, **kwargs: Any) -> None:
    request.has_logged_out = True


@receiver(user_logged_out)
def end_a_guests_links(user: User | None, **kwargs: Any) -> None:
    if user and user.is_guest:
        login_links.use_up(user)


@receiver([post_save, post_delete], sender=User)
def check_sockets_again(instance: User, update_fields: frozenset[str] | None = None, **kwargs: Any) -> None:
    if update_fields is None or update_fields & {"password", "is_active"}:
        publish_on_commit(user_group(instance.pk), {"type": "account_changed"})
