from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import signals as accounts
from accounts.exceptions import NotPossible
from accounts.models import User
from live.database import in_batches
from lobby.models import Challenge, ChallengeSeat, State

from . import services as challenges


def _open_with(user: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(state=State.OPEN, seats__user=user).distinct()


@receiver(accounts.renamed)
def rename_seats(user: User, old_name: str, **kwargs: Any) -> None:
    user.challenge_seats.filter(name=old_name).update(name="")


@receiver(accounts.blocked)
def decline_after_block(user: User, other: User, **kwargs: Any) -> None:
    for challenge in _open_with(user).filter(seats__user=other):
        is_own_table = challenge.host == user and challenge.seats.count() > 2
        challenges.decline(challenge.pk, other if is_own_table else user, tell_host=False)


@receiver(accounts.account_closed)
def withdraw(user: User, is_deleted: bool, **kwargs: Any) -> None:
    for step in in_batches(list(_open_with(user)), 10):
        for challenge in step:
            # It may have been closed since it was listed.
            with suppress(NotPossible):
                challenges.decline(challenge.pk, user, tell_host=False)
    if is_deleted:
        user.challenge_seats.update(name="")
        user.declines.all().delete()


@receiver(accounts.guest_joined)
def hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    for challenge in _open_with(guest).filter(seats__user=user):
        challenges.decline(challenge.pk, guest, tell_host=False)
    ChallengeSeat.objects.filter(user=guest, name=guest.name).update(name="")
    ChallengeSeat.objects.filter(user=guest).update(user=user)
    Challenge.objects.filter(host=guest).update(host=user)
    guest.declines.exclude(challenge__declines__user=user).exclude(challenge__host=user).update(user=user)
