"""A guest's seat going to another browser."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.i18n.formats import plain_digits

from .matches import Seat


def new_code() -> str:
    return str(1000 + secrets.randbelow(9000))


def code_in(text: str) -> str:
    """As typed: with spaces, or in another script's digits."""
    return "".join(filter(str.isdecimal, plain_digits(text[:40])))


class SeatRequest(models.Model):
    """Only the asker sees the code. Another player types it, and so vouches for having heard it from them."""

    LASTS = timedelta(minutes=10)

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_requests")
    code = models.CharField(max_length=8, default=new_code)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Request for {self.seat}"


class Handover(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="handovers")
    giver = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats_given")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats_taken")
    approver = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="+", help_text="Null if it went with a place in a room."
    )
    created = models.DateTimeField(default=timezone.now)
    taken_back = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Handover of {self.seat}"
