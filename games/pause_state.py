"""The value of `Match.pause`."""

from typing import Any, NamedTuple

ASKED, PAUSED, ENDING = "asked", "paused", "ending"


class Pause(NamedTuple):
    """A pause, or the request for one. See `games.services.pauses`."""

    state: str
    """ASKED, PAUSED, or ENDING during the countdown."""
    seat: int
    """Who brought it into this state."""
    seconds_left: float = 0
    """On the stopped clock."""
    awaited: tuple[int, ...] = ()
    """The seats that have yet to agree."""

    @classmethod
    def load(cls, data: Any) -> "Pause | None":
        return cls(data[0], data[1], data[2], tuple(data[3])) if data else None

    @property
    def stops_play(self) -> bool:
        return self.state != ASKED
