import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models import new_token

from .rooms import Resident, Room


def new_code() -> str:
    return str(100_000 + secrets.randbelow(900_000))


class Television(models.Model):
    """A browser that may watch a room's matches, and do nothing else. See `lobby.rooms.televisions`."""

    MOST = 10
    """In one room."""
    TIME_TO_CONNECT = timedelta(minutes=10)

    key = models.CharField(max_length=16, unique=True, default=new_token, help_text="It is in that browser's session.")
    room = models.ForeignKey(Room, models.CASCADE, related_name="televisions")
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="+", help_text="Who connects it.")
    code = models.CharField(max_length=6, default=new_code, db_index=True, help_text="Empty once it has been typed.")
    number = models.PositiveSmallIntegerField(null=True, blank=True, help_text="It shows this, to be recognised.")
    is_confirmed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
