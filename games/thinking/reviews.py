"""Reviews are asked for by the first look at a finished match, made in the background, and kept.

Everybody's first comes before anybody's second, and then matches before uploads. Long ones have a line of their own.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Case, When
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.history.stories import LONG, Story
from games.models import Review
from games.records import BadRecord

from .thinkers import Thinker, for_long_reviews, for_reviews

logger = logging.getLogger(__name__)
LEASE = timedelta(minutes=3)
MOST_TRIES = 3


def review_of(story: Story, asker: str = "") -> Review | None:
    """None while the match is being played here, when a review would be a hint."""
    if story.is_being_played:
        return None
    asker = salted_hmac("review", asker).hexdigest()[:16]
    waiting = Review.objects.filter(asker=asker, due__isnull=False)
    new = {"asker": asker, "place": waiting.count, "is_long": story.length > LONG}
    if story.match:
        return Review.objects.get_or_create(match=story.match, defaults=new)[0]
    return Review.objects.get_or_create(upload_id=story.subject.pk, defaults=new)[0]


def make_next(now: datetime | None = None) -> None:
    _make_next(now or timezone.now(), for_reviews, is_long=False)


def make_next_long(now: datetime | None = None) -> None:
    _make_next(now or timezone.now(), for_long_reviews, is_long=True)


def _make_next(now: datetime, thinker: Thinker, is_long: bool) -> None:
    waiting = Review.objects.filter(due__lte=now, is_long=is_long)
    review = waiting.order_by("place", Case(When(match=None, then=1), default=0), "due").first()
    if review is None:
        return
    row, lease = Review.objects.filter(pk=review.pk), max(LEASE, timedelta(seconds=thinker.seconds + 30))
    if review.tries >= MOST_TRIES:
        row.update(due=None, asker="")
    elif row.filter(due=review.due).update(due=now + lease, tries=review.tries + 1):
        subject = review.match or review.upload
        assert subject
        try:
            findings = thinker.ask("review.review", replace(Story.of(subject).record, dice=None)).result()
        except BadRecord:
            row.update(due=None, asker="")
        except TimeoutError as error:
            logger.warning("%s is put off: %s", review, error)
            row.update(is_long=True)
        else:
            row.update(findings=findings, due=None, asker="")
