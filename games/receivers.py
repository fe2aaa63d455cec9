from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User

from .engine import reviews
from .history import ratings, throws
from .models import Match, Seat
from .services import account_changes
from .signals import match_finished


@receiver(signals.renamed)
def rename_seats(user: User, old_name: str, **kwargs: Any) -> None:
    account_changes.rename(user, old_name)


@receiver(signals.guest_joined)
def hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    have_met = user.seats.filter(match__seats__user=guest).exists()
    account_changes.take_over(guest, user)
    throws.merge_guest(guest, user)
    guest.uploads.update(user=user)
    if have_met:
        throws.recount(user.pk)


@receiver(signals.account_closed)
def erase_seats(user: User, is_deleted: bool, **kwargs: Any) -> bool:
    if not is_deleted:
        account_changes.refresh_pages(user)
        return False
    user.uploads.all().delete()
    return account_changes.erase(user)


@receiver([signals.reinstated, signals.phone_changed])
def tell_opponents(user: User, **kwargs: Any) -> None:
    account_changes.refresh_pages(user)


@receiver(match_finished)
def rate(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    ratings.update_ratings(match, seats)


@receiver(match_finished)
def enqueue_review(match: Match, **kwargs: Any) -> None:
    reviews.enqueue(match)
