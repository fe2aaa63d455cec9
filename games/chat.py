"""Chat between the players of a match. The people of its room can cheer with reactions, and see only those."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import friends, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import Report, User
from live.hub import notify_pages, publish_on_commit

from .access import is_in_its_room
from .models import Handover, Match, Message, Seat
from .services.table import match_group

SHOWN = 50
QUOTED = 20
REACTIONS = {
    "👋": _("Hello"),
    "👏": _("Well played"),
    "😂": _("Ha ha"),
    "😮": _("Wow"),
    "😭": _("Oh no"),
    "🍀": _("Good luck"),
}
_DRAWINGS = dict(zip(REACTIONS, ("hello", "bravo", "laugh", "wow", "oh-no", "luck"), strict=True))


class Reaction(NamedTuple):
    sign: str
    """The emoji, which is what is stored."""
    meaning: Any
    drawing: str
    """Its id in reactions.svg. An old phone may have no font for the emoji."""


def reactions() -> dict[str, Reaction]:
    return {sign: Reaction(sign, meaning, _DRAWINGS[sign]) for sign, meaning in REACTIONS.items()}


@transaction.atomic
def say(seat: Seat, text: str) -> None:
    ratelimits.consume("chat", seat.user and seat.user.phone_id)
    Message.objects.create(match_id=seat.match_id, seat=seat, text=text)
    for user_id in set(Seat.objects.filter(match=seat.match_id).values_list("user", flat=True)) - {None}:
        notify_pages(user_id, type="chat", match=seat.match_id)


def cheer(match: Match, user: User, sign: str) -> None:
    """Shows the reaction of someone who watches. Raises NotPossible for any other text."""
    if sign not in REACTIONS:
        raise NotPossible(_("Only the players can write here. You can write in the room’s chat."))
    ratelimits.consume("chat", user.phone_id)
    Message.objects.create(match=match, author=user, text=sign)
    publish_on_commit(match_group(match.pk), {"type": "forward", "message": {"type": "chat", "match": match.pk}})


def is_open_to(match: Match, user: User) -> bool:
    """Whether the user has anyone to talk to here: as a player, or as one of the room's people who watches."""
    users = set(match.seats.exclude(user=None).values_list("user", flat=True))
    if user.pk in users and len(users) > 1:
        return True
    return match.is_from_a_room and is_in_its_room(match.pk, [user])


def messages_for(match: Match, user: User) -> list[Message]:
    """Returns the latest messages, oldest first.

    It leaves out those of muted or blocked people, and those from before a seat was handed over to the user.
    """
    unheard = Q(author__in=friends.muted_or_blocked_ids(user)) | _before_arrival(user)
    said = match.messages.exclude(unheard).select_related("seat", "author").order_by("-pk")
    is_playing = match.seats.filter(user__in=user.phone_people).exists()
    return list((said if is_playing else said.filter(seat=None))[:SHOWN])[::-1]


def _before_arrival(user: User) -> Q:
    arrivals = Handover.objects.filter(taker=user, seat__match=OuterRef("match"), created__gte=OuterRef("created"))
    return Q(Exists(arrivals)) & ~Q(author=user)


def messages_from(speaker: User, listener: User) -> QuerySet[Message]:
    """Returns the speaker's messages in matches with the listener, newest first."""
    shared = Seat.objects.filter(user=listener).values("match")
    return Message.objects.filter(author=speaker, match__in=shared).exclude(_before_arrival(listener)).order_by("-pk")


def quote(report: Report, said: QuerySet[Any]) -> None:
    """Adds messages, given newest first, to an abuse report. The report keeps only the latest QUOTED."""
    lines = [f"{each.created:%Y-%m-%d %H:%M} {each.text}" for each in said[:QUOTED]]
    latest = sorted([*report.said.splitlines(), *lines], key=lambda line: line[:16], reverse=True)
    report.said = "\n".join(latest[:QUOTED])
