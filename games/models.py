import secrets
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .rules import AnyRules, rules_for

# No 0, 1, i, l or o, so that an address can be read aloud.
TOKEN_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_token() -> str:
    """79 bits. Knowing it is what lets someone see a private match or take up a challenge."""
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(16))


@lru_cache(maxsize=512)
def stored_rules(game: str, edition: int, options: tuple[tuple[str, Any], ...]) -> AnyRules:
    return rules_for(game, dict(options), edition)


class Terms(models.Model):
    """What the players of a match agree on before it starts."""

    game = models.CharField(max_length=20)
    edition = models.PositiveSmallIntegerField(default=1)
    options = models.JSONField(default=dict, blank=True)
    is_public = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> AnyRules:
        return stored_rules(self.game, self.edition, tuple(self.options.items()))

    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Match(Terms):
    id = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    first = models.PositiveSmallIntegerField()
    start = models.JSONField(null=True, blank=True)
    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, db_index=True)
    created = models.DateTimeField(default=timezone.now)

    # These follow from the log of actions, and are kept so that a move need not replay it.
    position = models.JSONField()
    version = models.PositiveIntegerField(default=0, help_text="The number of actions.")
    throws = models.PositiveIntegerField(default=0, help_text="How many of them drew the dice.")
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=10, blank=True)

    revision = models.PositiveIntegerField(default=0, help_text="Rises with every visible change.")
    moved = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])


class Result(models.TextChoices):
    PLAYING = "playing", _("Playing")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    DRAWN = "drawn", _("Drawn")
    CALLED_OFF = "called_off", _("Called off")
    SHARED = "shared", _("One device")
    EXTRA = "extra", _("Another seat of the same user")


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", null=True, blank=True, db_index=False
    )
    salt = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001  Null until its first throw.

    # Copied from the match, so that a player's lists and totals are read from one index.
    game = models.CharField(max_length=20)
    result = models.CharField(max_length=10, choices=Result, default=Result.PLAYING)
    finished = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number")]
        indexes = [
            models.Index(fields=["user", "result", "game"]),
            models.Index(fields=["user", "-finished"]),
        ]

    def __str__(self) -> str:
        return f"{self.name}, seat {self.number}"


class Source(models.TextChoices):
    """What chose an action."""

    PLAYER = "player"
    PREFERENCE = "preference"
    CLOCK = "clock"
    BOT = "bot"


class Action(models.Model):
    """One entry of a match's log. None is ever changed or removed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=40)
    source = models.CharField(max_length=10, choices=Source, default=Source.PLAYER)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_action_a_number")]

    def __str__(self) -> str:
        return self.text
