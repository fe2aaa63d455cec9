"""Adding someone to a room who plays on the same phone. See `accounts.shared_phones`."""

from accounts import ratelimits, shared_phones
from lobby.models import Resident

from . import membership
from .room_locks import locked_room_for


def add(me: Resident, name: str, language: str = "") -> Resident:
    """Returns their place. If the phone already has someone of that name, it is they who join."""
    account = me.user.account
    with locked_room_for(me, [person.pk for person in me.user.phone_people]) as room:
        ratelimits.consume("rooms", account.pk)
        return membership.join(room.pk, room.token, shared_phones.add(account, name, language))
