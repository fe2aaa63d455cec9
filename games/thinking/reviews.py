"""Reviews are asked for by the first look at a finished match, made in the background, and kept."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from games.history.stories import Story
from games.models import Review

from .thinkers import for_reviews

LEASE = timedelta(minutes=3)
MOST_TRIES = 3


def review_of(story: Story) -> Review | None:
    """None while the match is being played here, when a review would be a hint."""
    if story.is_being_played:
        return None
    if story.match:
        return Review.objects.get_or_create(match=story.match)[0]
    return Review.objects.get_or_create(upload_id=story.subject.pk)[0]


def make_next(now: datetime | None = None) -> None:
    now = now or timezone.now()
    review = Review.objects.filter(due__lte=now).order_by("due").first()
    if review is None:
        return
    row = Review.objects.filter(pk=review.pk)
    if review.tries >= MOST_TRIES:
        row.update(due=None)
    elif row.filter(due=review.due).update(due=now + LEASE, tries=review.tries + 1):
        subject = review.match or review.upload
        assert subject
        findings = for_reviews.ask("review.review", replace(Story.of(subject).record, dice=None)).result()
        row.update(findings=findings, due=None)
