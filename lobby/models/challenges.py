from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Match, Terms, new_token
from games.services import Entrant


class State(models.TextChoices):
    OPEN = "open"
    STARTED = "started"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Challenge(Terms):
    token = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenges", db_index=False)
    nonce = models.CharField(max_length=32, blank=True, help_text="The same for a form that was sent twice.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True)
    rematch_of = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="rematches")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["host", "state"])]

    def __str__(self) -> str:
        return f"{self.game} from {self.host}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])

    @property
    def is_open(self) -> bool:
        return self.state == State.OPEN


class ChallengeSeat(models.Model):
    """A seat of the match that the challenge will start. With no user, it is for whoever has the link."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenge_seats", null=True, blank=True
    )
    name = models.CharField(max_length=150, blank=True, help_text="If it is not the user's own.")
    bot = models.CharField(max_length=10, blank=True)
    is_taken = models.BooleanField(default=False)

    class Meta:
        db_table = "lobby_place"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["challenge", "number"], name="one_place_a_number"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"

    @property
    def is_free(self) -> bool:
        return not (self.user_id or self.bot)

    def entrant(self) -> Entrant:
        return Entrant.of(self.user, self.name) if self.user else Entrant(self.name, None, bot=self.bot)


class Decline(models.Model):
    """Someone has declined a challenge. It is kept so that the host can be told."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="declines", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="declines")
    is_seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_decline_a_user")]


class Queue(models.Model):
    """A row to lock while "Play now" looks for a table."""

    game = models.CharField(primary_key=True, max_length=20)
