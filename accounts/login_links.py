"""Links that log a browser in once: a guest's own for another device, and those that an admin makes."""

from datetime import timedelta

from django.core import signing
from django.utils import timezone

from live.digests import digest

from .models import User

OWN, FROM_ADMIN = "another device", "login link from an admin"
LASTS = {OWN: timedelta(minutes=10), FROM_ADMIN: timedelta(days=3)}


def _claim_of(user: User) -> str:
    """Returns the text to sign. It changes with every login and every new password, so a link works once."""
    return f"{user.pk}-{digest(f'{user.last_login and user.last_login.timestamp()} {user.password}')}"


def token_for(user: User, kind: str = OWN) -> str:
    return signing.TimestampSigner(salt=kind).sign(_claim_of(user))


def user_for(token: str) -> User | None:
    """Returns the link's user, or None if the link is forged, too old or used."""
    for kind, lasts in LASTS.items():
        try:
            claim = signing.TimestampSigner(salt=kind).unsign(token, max_age=lasts)
        except signing.BadSignature:
            continue
        user = User.objects.filter(pk=claim.partition("-")[0], is_active=True).first()
        return user if user and _claim_of(user) == claim else None
    return None


def use_up(user: User) -> bool:
    """End all of the user's links. Of two requests that try at once, one gets True."""
    before, user.last_login = user.last_login, timezone.now()
    return bool(User.objects.filter(pk=user.pk, last_login=before).update(last_login=user.last_login))
