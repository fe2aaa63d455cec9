"""A link that logs another browser in as the same guest."""

from datetime import timedelta

from django.core import signing
from django.utils import timezone

from live.visitors import digest

from .models import Kind, User

LASTS = timedelta(minutes=10)
_signer = signing.TimestampSigner(salt="another device")


def _claim_of(guest: User) -> str:
    """It changes with every login, so a link works once."""
    return f"{guest.pk}-{digest(str(guest.last_login and guest.last_login.timestamp()))}"


def token_for(guest: User) -> str:
    return _signer.sign(_claim_of(guest))


def guest_of(token: str) -> User | None:
    try:
        claim = _signer.unsign(token, max_age=LASTS)
    except signing.BadSignature:
        return None
    guest = User.objects.filter(pk=claim.partition("-")[0], kind=Kind.GUEST, is_active=True).first()
    return guest if guest and _claim_of(guest) == claim else None


def use_up(guest: User) -> bool:
    """End the guest's links. Of two who try at once, one gets True."""
    return bool(User.objects.filter(pk=guest.pk, last_login=guest.last_login).update(last_login=timezone.now()))
