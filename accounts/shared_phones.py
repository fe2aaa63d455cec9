"""Several people on one phone.

An added person is a guest whose `added_by` is the account as which the phone is logged in. The session says who holds
the phone, and `request.user` is that person. Whoever holds it can play the seats of all its people.

Anyone can tap the account's own face. So a member's settings, and what only a room's keeper may do, need the password.
"""

import secrets
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _

from live.digests import digest
from live.hub import publish_on_commit, user_group
from live.visitors import HOLDER

from . import locks
from .exceptions import NotPossible, PasswordNeeded
from .http import user_of
from .models import Kind, User
from .names.lookalikes import looks_of
from .signals import phone_changed

MOST_PEOPLE = 8
"""On one phone, with the account itself."""
PASSWORD_GIVEN = "password_given"
"""The session's key for when the password was last typed."""
PASSWORD_LASTS = 10 * 60
"""Seconds. It ends sooner if the phone is passed on."""

View = Callable[..., HttpResponseBase]


@transaction.atomic
def add(account: User, name: str, language: str = "") -> User:
    """Returns the added person of this name, who is created if the phone has none. Raises NotPossible."""
    locks.lock_or_raise([account.pk])
    people = list(User.objects.on_phone(account.pk))
    namesake = next((each for each in people if set(looks_of(each.name)) & set(looks_of(name))), None)
    if namesake == account:
        raise NotPossible(_("%(name)s already plays on this phone. Please type another name.") % {"name": account.name})
    if namesake:
        return namesake
    if len(people) >= MOST_PEOPLE:
        raise NotPossible(_("At most %(most)d people can play on one phone.") % {"most": MOST_PEOPLE})
    # Someone who has chosen no language reads that of the browser's cookie, which now changes with the holder.
    User.objects.filter(pk=account.pk, language="").update(language=translation.get_language())
    person = User.objects.create_user(
        f"guest~{secrets.token_hex(6)}",
        kind=Kind.GUEST,
        nickname=name,
        added_by=account,
        language=language or translation.get_language(),
    )
    tell_sockets(account.pk)
    return person


@transaction.atomic
def move(person: User, account: User | None) -> None:
    """Puts an added person on another account's phone. With None, they become a guest with a login of their own."""
    phones = {person.phone_id, account.pk if account else person.pk}
    locks.lock([person.pk, *phones])
    person.added_by = account
    person.save(update_fields=["added_by"])
    phone_changed.send(User, user=person)
    for phone_id in phones:
        tell_sockets(phone_id)


@transaction.atomic
def leave_phone_to_added_people(account: User) -> User | None:
    """Makes the first added person the phone's account, with the others added to them. Returns that person."""
    people = list(account.added_people.filter(is_active=True).order_by("pk"))
    for person in people:
        move(person, None if person == people[0] else people[0])
    return next(iter(people), None)


def tell_sockets(phone_id: int) -> None:
    publish_on_commit(user_group(phone_id), {"type": "people_changed"})


def holder_of(request: HttpRequest, account: User) -> User:
    """Returns the person who holds the phone. That is the account itself if the last holder has gone."""
    if HOLDER in request.session:
        if person := account.added_people.filter(pk=request.session[HOLDER], is_active=True).first():
            return person
        del request.session[HOLDER]
    return account


def pass_to(request: HttpRequest, person: User) -> None:
    """Makes one of the phone's people its holder. The browser's other tabs then load again."""
    if person.added_by_id:
        request.session[HOLDER] = person.pk
        forget_password(request)
    else:
        request.session.pop(HOLDER, None)
    if person != request.user:
        news = {"type": "session_changed", "session": digest(request.session.session_key or "")}
        publish_on_commit(user_group(person.phone_id), news)
    request.user = person


def note_password(request: HttpRequest) -> None:
    request.session[PASSWORD_GIVEN] = time.time()


def forget_password(request: HttpRequest) -> None:
    request.session.pop(PASSWORD_GIVEN, None)


def needs_password(request: HttpRequest) -> bool:
    """Whether this is a shared phone whose account's password has not just been typed."""
    user = user_of(request)
    is_fresh = 0 <= time.time() - request.session.get(PASSWORD_GIVEN, 0) < PASSWORD_LASTS
    return bool(user and not is_fresh and user.account.has_usable_password() and len(user.phone_people) > 1)


def check_password(request: HttpRequest) -> None:
    if needs_password(request):
        raise PasswordNeeded


def password_first(view: View) -> View:
    """Decorator for a view of the user's own account. An added person needs no password for theirs."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if getattr(request.user, "is_member", False):
            check_password(request)
        return view(request, **arguments)

    return guarded
