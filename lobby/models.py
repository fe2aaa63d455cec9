from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Match, Terms, new_token


class State(models.TextChoices):
    OPEN = "open"
    STARTED = "started"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Challenge(Terms):
    token = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenges")
    nonce = models.CharField(max_length=32, blank=True, help_text="The same for a form that was sent twice.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.game} from {self.host}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])

    @property
    def is_open(self) -> bool:
        return self.state == State.OPEN


class Place(models.Model):
    """A seat to be. With no user, it is for whoever has the link."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="places")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="places", null=True, blank=True
    )
    is_taken = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["challenge", "number"], name="one_place_a_number"),
            models.UniqueConstraint(fields=["challenge", "user"], name="one_place_a_user"),
        ]

    def __str__(self) -> str:
        return f"place {self.number}"
