"""People who play under a nickname, known only to one browser."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from . import locks, ratelimits
from .models import Kind, Report, Shun, User
from .signals import guest_joined


def create_and_log_in(request: HttpRequest, nickname: str) -> User:
    """Make a guest, and log the browser in as them. The ~ keeps the name out of any member's reach."""
    assert settings.GUESTS_ALLOWED
    ratelimits.consume("guests", ratelimits.address_of(request))
    guest = User.objects.create_user(f"guest~{secrets.token_hex(6)}", kind=Kind.GUEST, nickname=nickname)
    login(request, guest)
    return guest


@transaction.atomic
def merge(guest: User, user: User, is_new: bool) -> None:
    """All that was the guest's becomes the user's, who has said that they are the same person. Raises Gone."""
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
    guest_joined.send(User, guest=guest, user=user)
    guest.delete()
