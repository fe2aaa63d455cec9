"""Handing something of a guest's over to a browser that does not know them: a seat here, or a place in lobby.rooms.

1. The new browser makes a request, and is shown its code.
2. Someone who knows the guest hears the code from them, and types it.
3. The handover is recorded, so that the old browser can undo it at any time.

One person could both ask and type the code. So nothing is handed over while the old browser has the site open.
"""

import secrets
from datetime import timedelta
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.exceptions import NotPossible
from accounts.i18n.formats import plain_digits
from accounts.models import User
from live import presence

from .matches import Seat

Row = TypeVar("Row", bound=models.Model)


def new_code() -> str:
    return str(1000 + secrets.randbelow(9000))


def check_is_away(user_id: int, name: str) -> None:
    """Raises NotPossible while the guest has the site open."""
    if presence.online([user_id]):
        message = _(
            "%(name)s has the site open in another browser. Choose “Continue on another device” in the menu there, "
            "or close it and try again in half a minute."
        )
        raise NotPossible(message % {"name": name})


class Requests(models.QuerySet[Row]):
    """Call these on the requests of one match or one room."""

    def open(self) -> Self:
        return self.filter(created__gt=timezone.now() - BaseRequest.LASTS, asker__is_active=True).order_by("pk")

    def issue(self, asker: User, **fields: Any) -> Row:
        """Returns the asker's open request with these fields, or replaces their other one with a new one."""
        if earlier := self.open().filter(asker=asker, **fields).first():
            return earlier
        self.exclude(pk__in=self.open().exclude(asker=asker).values("pk")).delete()
        in_use = set(self.values_list("code", flat=True))
        return self.create(
            asker=asker, code=next(code for code in iter(new_code, None) if code not in in_use), **fields
        )

    def get_by_code(self, typed: str) -> Row:
        """The code may have spaces, or another script's digits. Raises NotPossible if no open request has it."""
        code = "".join(filter(str.isdecimal, plain_digits(typed[:40])))
        if (request := self.open().filter(code=code).select_related("asker").first()) is None:
            raise NotPossible(_("That code is wrong, or it is more than ten minutes old."))
        return request


class Handovers(models.QuerySet[Row]):
    def in_force(self) -> Self:
        """Those that have not been undone, oldest first."""
        return self.filter(taken_back=None).order_by("pk")

    def mark_taken_back(self) -> None:
        self.in_force().update(taken_back=timezone.now())


class BaseRequest(models.Model):
    LASTS = timedelta(minutes=10)

    code = models.CharField(max_length=8, default=new_code)
    created = models.DateTimeField(default=timezone.now)

    objects = Requests.as_manager()

    class Meta:
        abstract = True


class BaseHandover(models.Model):
    created = models.DateTimeField(default=timezone.now)
    taken_back = models.DateTimeField(null=True, blank=True)

    objects = Handovers.as_manager()

    class Meta:
        abstract = True


class SeatRequest(BaseRequest):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_requests")


class Handover(BaseHandover):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="handovers")
    giver = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats_given")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats_taken")
    approver = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="+", help_text="Null if it went with a place in a room."
    )
