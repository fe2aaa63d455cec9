from django.conf import settings
from django.db import models

from games.models import Match

from .challenges import Challenge
from .championships import Pairing
from .evenings import Evening
from .rooms import Resident


class PushKeys(models.Model):
    """The site's VAPID key pair, in one row. Backups identify the site by it too, so never replace it."""

    private = models.CharField(max_length=100)
    public = models.CharField(max_length=100)


class Subscription(models.Model):
    """A browser that wants pushes. See lobby.notifications.subscriptions."""

    LONGEST = 1000

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=LONGEST, unique=True)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=100)
    session_key = models.CharField(
        max_length=40, blank=True, default="", db_index=True, help_text="Of its login. Empty if that is not known."
    )
    password_digest = models.CharField(max_length=16, default="", help_text="Of the password that its login used.")
    has_expired = models.BooleanField(default=False, help_text="The push service no longer knows it.")


class Notification(models.Model):
    """Something still to be sent: by push to one subscription, or by email if it has none."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        TURN = "turn"
        REMINDER = "reminder"
        DECLINE = "decline"
        SEAT = "seat"
        NUDGE = "nudge"
        PLACE = "place"
        READY = "ready"
        EVENING = "evening"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True)
    resident = models.ForeignKey(
        Resident, models.CASCADE, null=True, blank=True, help_text="Who nudged, or the place that was given away."
    )
    pairing = models.ForeignKey(Pairing, models.CASCADE, null=True, blank=True)
    evening = models.ForeignKey(Evening, models.CASCADE, null=True, blank=True)
    turn = models.PositiveIntegerField(default=0, help_text="The version at which the turn began.")
    due = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
