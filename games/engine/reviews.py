"""Queues reviews, computes them in the background, and stores them.

A review is queued when a match ends, or when someone first opens that of an upload. Reviews that someone is waiting for
come first: everybody's first before anybody's second, and then matches before uploads. Long records have a separate
queue.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Case, When
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.history.playback import LONG, Playback
from games.models import Accuracy, Match, Review, Seat
from games.records import BadRecord
from games.rules import Reason

from .processes import EngineProcess, for_long_reviews, for_reviews

logger = logging.getLogger(__name__)
LEASE = timedelta(minutes=3)
MOST_TRIES = 3
UNASKED = 1_000_000
"""The position in the queue (`Review.place`) of a review that nobody has asked for."""


def enqueue(match: Match) -> None:
    if match.reason != Reason.ABORT:
        Review.objects.bulk_create(
            [Review(match=match, place=UNASKED, is_long=match.version > LONG)], ignore_conflicts=True
        )


def review_of(playback: Playback, asker: str = "") -> Review | None:
    """Returns the review, and queues it if needed. Returns None during the match, when a review would be a hint."""
    if playback.is_being_played:
        return None
    asker = salted_hmac("review", asker).hexdigest()[:16]
    waiting = Review.objects.filter(asker=asker, due__isnull=False)
    new = {"asker": asker, "place": waiting.count, "is_long": playback.length > LONG}
    subject: dict[str, Any] = {"match": playback.match} if playback.match else {"upload_id": playback.subject.pk}
    review = Review.objects.get_or_create(**subject, defaults=new)[0]
    row = Review.objects.filter(pk=review.pk)
    # Findings that an earlier release stored lack the list of mistakes ("lessons"), so they are computed again.
    if review.findings and "lessons" not in review.findings and not review.due:
        review.due, review.findings = timezone.now(), None
        row.filter(due=None).update(due=review.due, findings=None, tries=0, asker=asker, place=waiting.count())
    elif review.due and review.place == UNASKED:
        row.filter(due__isnull=False).update(asker=asker, place=waiting.count())
    return review


def make_next(now: datetime | None = None) -> None:
    _make_next(now or timezone.now(), for_reviews, is_long=False)


def make_next_long(now: datetime | None = None) -> None:
    _make_next(now or timezone.now(), for_long_reviews, is_long=True)


def _make_next(now: datetime, engine: EngineProcess, is_long: bool) -> None:
    waiting = Review.objects.filter(due__lte=now, is_long=is_long)
    review = waiting.order_by("place", Case(When(match=None, then=1), default=0), "due").first()
    if review is None:
        return
    row, lease = Review.objects.filter(pk=review.pk), max(LEASE, timedelta(seconds=engine.seconds + 30))
    if review.tries >= MOST_TRIES:
        row.update(due=None, asker="")
    elif row.filter(due=review.due).update(due=now + lease, tries=review.tries + 1):
        subject = review.match or review.upload
        assert subject
        try:
            findings = engine.ask("review.review", replace(Playback.of(subject).record, dice=None)).result()
        except BadRecord:
            row.update(due=None, asker="")
        except TimeoutError as error:
            logger.warning("%s is put off: %s", review, error)
            row.update(is_long=True)
        else:
            with transaction.atomic():
                row.update(findings=findings, due=None, asker="")
                _store_accuracy(review.match_id, findings["accuracy"])


def _store_accuracy(match_id: str | None, by_seat: list[int | None]) -> None:
    """Stores each user's accuracy by seat, so that a profile can read many in one query."""
    seats = Seat.objects.filter(match=match_id, user__isnull=False) if match_id else ()
    found = (Accuracy(seat=seat, value=value) for seat in seats if (value := by_seat[seat.number]) is not None)
    Accuracy.objects.bulk_create(found, update_conflicts=True, update_fields=["value"], unique_fields=["seat"])
