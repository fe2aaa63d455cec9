"""Models for reviews, ratings, statistics and uploaded records."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.rules import GAMES, AnyRules, rules_for

from .matches import Match, Seat, new_token


class Upload(models.Model):
    """An uploaded record. It is not a Match, so it never counts in anyone's history or rating."""

    id = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    record = models.TextField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="uploads")
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.id])


class Review(models.Model):
    """The analysis of luck and skill in a match or an upload."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, blank=True)
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, blank=True)
    due = models.DateTimeField(null=True, default=timezone.now, db_index=True, help_text="Null once it is done.")
    tries = models.PositiveSmallIntegerField(default=0)
    asker = models.CharField(max_length=16, blank=True, help_text="A digest, kept only while it is due.")
    place = models.PositiveIntegerField(default=0, help_text="How many of the asker's were waiting before it.")
    is_long = models.BooleanField(default=False)
    findings = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.match_id or self.upload_id}"


class Accuracy(models.Model):
    """How well a seat played, from 0 to 100, according to the match's review."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    value = models.PositiveSmallIntegerField()


class Throws(models.Model):
    """How often a player has thrown each number, in their finished matches."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="throws")
    game = models.CharField(max_length=20)
    dice = models.CharField(
        max_length=10, blank=True, default="", db_default="", help_text="Empty for the game's usual ones."
    )
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game", "dice"], name="one_count_a_kind_of_dice")]


def points(mu: float) -> int:
    """Converts an openskill rating, which starts at 25, to the familiar scale that starts at 1500."""
    return round(1500 + 20 * (mu - 25))


class Rating(models.Model):
    SETTLES_AFTER = 10

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=20)
    preset = models.CharField(max_length=20, default="standard")
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game", "preset"], name="one_rating_a_preset")]
        indexes = [models.Index(fields=["game", "preset", "-mu"])]

    def __str__(self) -> str:
        return f"{self.points}{'?' * self.is_provisional}"

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game, GAMES[self.game].presets[self.preset])

    @property
    def points(self) -> int:
        return points(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.matches < self.SETTLES_AFTER


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes")
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "rating"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.after - self.before:+}"
