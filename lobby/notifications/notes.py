"""The text and the link of each kind of notification."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.i18n.formats import date_and_time, listed
from accounts.models import User
from games.boards import board_for
from games.services.seat_handover import to_take_back
from lobby.models import Challenge, Evening, Notification, Pairing, Resident


class Undeliverable(OSError):
    """The mail server or push service has refused it, and another try cannot help."""


class Expired(Undeliverable):
    """The push service no longer knows the subscription."""


class Note(NamedTuple):
    text: str
    path: str

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{self.path}"


def note_for(notification: Notification) -> Note | None:
    """Returns the text and link, or None if the notification is out of date. On a shared phone it names the person."""
    user = notification.user
    if notification.evening:
        return _of_evening(notification.evening, user)
    note = _note_for(notification)
    if note and len(user.phone_people) > 1:
        return note._replace(text=_("For %(name)s: %(message)s") % {"name": user.name, "message": note.text})
    return note


def _note_for(notification: Notification) -> Note | None:
    user, challenge, match = notification.user, notification.challenge, notification.match
    if notification.pairing:
        return _of_call(notification.pairing, user)
    if notification.resident and notification.kind == Notification.Kind.PLACE:
        return _of_place(notification.resident.current, user)
    if challenge and notification.kind == Notification.Kind.DECLINE:
        return _of_decline(challenge)
    if match and notification.kind == Notification.Kind.SEAT:
        if not to_take_back(user).filter(seat__match=match).exists():
            return None
        return Note(_("Your seat in a match was given to another browser."), match.get_absolute_url())
    if challenge and challenge.is_open and challenge.seats.filter(user=user, is_taken=False).exists():
        values = {"name": challenge.host.name, "game": board_for(challenge.rules).title}
        return Note(_("%(name)s challenges you to %(game)s") % values, challenge.get_absolute_url())
    if match is None or match.finished or match.turn_began_at != notification.turn:
        return None
    if match.seats.filter(number=match.turn or 0, has_stand_in=True).exists():
        return None
    if notification.resident:
        values = {"name": str(notification.resident), "game": board_for(match.rules).title}
        return Note(_("%(name)s reminds you: it is your turn in %(game)s") % values, match.get_absolute_url())
    names = listed(seat.label for seat in match.seats.all() if seat.user_id != user.pk)
    if notification.kind == Notification.Kind.REMINDER:
        text = _("Your time is running out in %(game)s with %(names)s")
    else:
        text = _("Your turn in %(game)s with %(names)s")
    return Note(text % {"game": board_for(match.rules).title, "names": names}, match.get_absolute_url())


def _of_decline(challenge: Challenge) -> Note | None:
    decline = challenge.declines.filter(is_seen=False).order_by("pk").last()
    if decline is None or challenge.match_id:
        return None
    values = {"name": decline.user.name, "game": board_for(challenge.rules).title}
    return Note(_("%(name)s declined your challenge to %(game)s") % values, challenge.get_absolute_url())


def _of_place(place: Resident, user: User) -> Note | None:
    """The link is to the home page, because the room's link may have changed and must not be given away."""
    if not place.is_in or place.user_id == user.pk:
        return None
    return Note(
        _("Your place in “%(room)s” was given to another browser.") % {"room": place.room.name}, reverse("home")
    )


def _of_evening(evening: Evening, user: User) -> Note | None:
    """A phone gets one note, which names those of its people who have not said no."""
    places = evening.room.residents.filter(user__in=user.phone_people, is_in=True).order_by("pk")
    invited = list(places.exclude(answers__in=evening.answers.filter(is_coming=False)))
    if not invited or evening.starts < timezone.now():
        return None
    values = {"name": str(evening.proposer), "room": evening.room.name, "when": date_and_time(evening.starts)}
    if evening.is_reminded:
        text = _("The game evening in “%(room)s” begins soon: %(when)s") % values
    else:
        text = _("%(name)s proposes a game evening in “%(room)s”: %(when)s") % values
    if len(user.phone_people) > 1:
        text = _("For %(name)s: %(message)s") % {"name": listed(invited), "message": text}
    return Note(text, evening.room.get_absolute_url())


def _of_call(pairing: Pairing, user: User) -> Note | None:
    own = next((entry for entry in pairing.awaited if entry.resident.user_id == user.pk), None)
    if pairing.state != Pairing.State.CALLED or own is None or own.has_withdrawn:
        return None
    return Note(pairing.call_for(own), pairing.championship.get_absolute_url())
