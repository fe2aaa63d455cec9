"""People who play under a nickname, known only to one browser."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from . import locks, ratelimits, shared_phones
from .exceptions import NotPossible
from .forms import NicknameForm
from .http import user_of
from .models import Kind, Report, Shun, User
from .signals import guest_joined


def create_and_log_in(request: HttpRequest, nickname: str) -> User:
    """Creates a guest and logs them in. A member's name cannot have the ~ that a guest's username has."""
    assert settings.GUESTS_ALLOWED
    ratelimits.consume("guests", ratelimits.address_of(request))
    guest = User.objects.create_user(f"guest~{secrets.token_hex(6)}", kind=Kind.GUEST, nickname=nickname)
    login(request, guest)
    return guest


@transaction.atomic
def merge(guest: User, user: User, is_new: bool) -> None:
    """Moves all that the guest has to the user, and deletes the guest. Raises AccountGone.

    Call it only after the user has said that they are this guest.
    """
    list(User.objects.select_for_update().filter(pk__in=[guest.pk, user.pk]).order_by("pk").values("pk"))
    locks.lock_or_raise([user.pk])
    if not User.objects.filter(pk=guest.pk, kind=Kind.GUEST).exists():
        return
    if is_new:
        User.objects.filter(pk=user.pk).update(**{name: getattr(guest, name) for name in User.PREFERENCES})
    for shun in Shun.objects.filter(user=guest).exclude(other=user):
        Shun.objects.get_or_create(user=user, other=shun.other, is_block=shun.is_block)
    for shun in Shun.objects.filter(other=guest).exclude(user=user):
        Shun.objects.get_or_create(user=shun.user, other=user, is_block=shun.is_block)
    Report.objects.filter(reporter=guest).update(reporter=user)
    Report.objects.filter(reported=guest).update(reported=user)
    for person in guest.added_people.all():
        shared_phones.move(person, user.account)
    guest_joined.send(User, guest=guest, user=user)
    guest.delete()


def user_or_new_guest(request: HttpRequest, default_name: str = "", may_be_nameless: bool = False) -> User:
    """Returns the logged-in user, or a new guest with the posted `nickname`. Raises NotPossible."""
    if user := user_of(request):
        return user
    if not settings.GUESTS_ALLOWED:
        raise NotPossible(_("This site is for members only. Please log in."))
    typed = request.POST.get("nickname", "").strip() or default_name
    return create_and_log_in(request, "" if may_be_nameless and not typed else valid_nickname(typed))


def valid_nickname(typed: str | None) -> str:
    """Returns the nickname as it is stored. Raises NotPossible with the form's error."""
    if not (form := NicknameForm({"nickname": typed})).is_valid():
        raise NotPossible(form.errors["nickname"][0])
    return str(form.cleaned_data["nickname"])
