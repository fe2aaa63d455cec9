"""A room's chat: posting a message, and who may read which."""

from django.db.models import Q, QuerySet

from accounts import friends, ratelimits
from accounts.models import User
from lobby.models import Resident, Room, RoomMessage
from lobby.rooms.room_locks import locked_room_for

BESIDE_A_MATCH = 6
"""How many of the latest messages a match's page shows."""


def say(me: Resident, text: str) -> None:
    ratelimits.consume("chat", me.user.phone_id)
    with locked_room_for(me) as room:
        room.messages.create(resident=me, author_id=me.user_id, text=text)
        too_old = room.messages.order_by("-pk").values_list("pk", flat=True)[Room.MOST_MESSAGES :]
        room.messages.filter(pk__in=list(too_old)).delete()


def _shown_to(me: Resident) -> QuerySet[RoomMessage]:
    said = RoomMessage.objects.filter(room=me.room_id).order_by("-pk")
    return said.filter(Q(created__gte=me.handed_over) | Q(author=me.user_id)) if me.handed_over else said


def messages_for(me: Resident) -> QuerySet[RoomMessage]:
    """Returns what a resident may read, newest first. A place that was handed over comes without earlier chat."""
    return _shown_to(me).filter(author__is_active=True).exclude(author__in=friends.muted_or_blocked_ids(me.user))


def messages_from(speaker: User, listener: User) -> list[QuerySet[RoomMessage]]:
    """Returns the speaker's messages that the listener can read, as one query for each room, newest first."""
    return [_shown_to(place).filter(author=speaker) for place in listener.residences.filter(is_in=True)]
