"""The socket of a room's pages."""

import time
from collections.abc import Sequence
from typing import Self

from accounts.models import User
from games.realtime.consumers import PlayerConsumer
from games.services.table import match_group
from live.database import in_database
from live.hub import News
from lobby.rooms import selectors
from lobby.rooms.room_locks import room_group


def _room_of(token: str, phone_id: int | None) -> int:
    room, people = selectors.room_at(token.lower()), User.objects.on_phone(phone_id)
    return room.pk if room and room.residents.filter(user__in=people, is_in=True).exists() else 0


class RoomConsumer(PlayerConsumer):
    """Tells a room's pages when to fetch themselves again. It sends no content."""

    BETWEEN_TURNS = 1
    """Seconds. The heartbeat tells of turns that passed sooner than this after the last."""

    room_id = 0
    pulse: selectors.RoomState | None = None
    told_at = 0.0

    async def is_allowed(self) -> bool:
        self.room_id = await in_database(_room_of, self.scope["url_route"]["kwargs"]["token"], self.visitor.user_id)
        self.place = selectors.presence_key(self.room_id)
        return bool(self.room_id)

    async def subscribe(self) -> None:
        self.join(room_group(self.room_id))
        await super().subscribe()

    async def send_initial_state(self) -> None:
        self.follow(await in_database(selectors.state_of, self.room_id))

    def follow(self, pulse: selectors.RoomState) -> None:
        self.pulse = pulse
        for seat in pulse.seats:
            self.join(match_group(seat.match_id))

    async def handle_room(self, news: News) -> None:
        if "match" in news:
            self.join(match_group(news["match"]))
        await self.send_message(type="news", only_the_room=True)

    async def handle_match(self, news: News) -> None:
        if news["over"] or (news["turn_passed"] and time.monotonic() - self.told_at > self.BETWEEN_TURNS):
            self.told_at = time.monotonic()
            await super().handle_match(news)

    @classmethod
    async def send_heartbeats(cls, sockets: Sequence[Self]) -> None:
        pulses = {pk: await in_database(selectors.state_of, pk) for pk in {socket.room_id for socket in sockets}}
        for socket in sockets:
            if (pulse := pulses[socket.room_id]) != socket.pulse:
                # The page's header counts the turns that wait, so it needs a refresh only if a seat has changed.
                only_the_room = bool(socket.pulse and socket.pulse.seats == pulse.seats)
                socket.follow(pulse)
                await socket.send_message(type="news", only_the_room=only_the_room)
            if all(person.phone_id != socket.visitor.user_id for person in pulse.people):
                await socket.close()
        await super().send_heartbeats(sockets)
