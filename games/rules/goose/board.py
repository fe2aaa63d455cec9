"""The squares of the Game of Goose, and where a roll takes a piece."""

from dataclasses import dataclass, field

from ..protocol import Event, Outcome

START, BRIDGE, BRIDGE_END, HOTEL, WELL, MAZE, PRISON, DEATH, FINISH = 0, 6, 12, 19, 31, 42, 52, 58, 63
GEESE = frozenset({5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54})
TRAPS = (WELL, PRISON)
TRAP_TURNS = 2
"""What the Well and the Prison cost, where they hold nobody."""
OPENINGS = {(3, 6): 26, (4, 5): 53}


@dataclass(frozen=True, slots=True)
class GoosePosition:
    squares: tuple[int | None, ...]
    """None for a seat that has left."""
    waits: tuple[int, ...]
    held: tuple[bool, ...]
    turn: int | None
    outcome: Outcome | None = None
    finished: tuple[int, ...] = ()


@dataclass(frozen=True)
class Board:
    last_goose: int = 56
    maze_to: int = 39
    death_to: int = 1
    hotel_turns: int = 1
    traps: str = field(default="hold", kw_only=True)
    finish: str = field(default="exact", kw_only=True)
    places: str = field(default="first", kw_only=True)

    def turns_lost_on(self, square: int | None) -> int:
        return self.hotel_turns if square == HOTEL else TRAP_TURNS * (square in TRAPS and self.traps == "miss")

    def is_goose(self, square: int) -> bool:
        return square in GEESE or square == self.last_goose

    def shortcut(self, square: int) -> tuple[str, int] | None:
        """The name of a square that sends a piece elsewhere, and where to."""
        if square == BRIDGE:
            return "bridge", BRIDGE_END
        if square == MAZE:
            return "maze", self.maze_to
        if square == DEATH:
            return "death", self.death_to
        return None

    def journey(self, seat: int, square: int, dice: tuple[int, int]) -> list[Event]:
        """Each leg of a move. The last one's `to` is where it ends, other pieces aside."""
        if square == START and (opening := OPENINGS.get((min(dice), max(dice)))):
            return [Event("opening", seat, square, opening)]
        legs: list[Event] = []
        kind, stride = "walked", sum(dice)
        while True:
            target = square + stride
            legs.append(Event(kind, seat, square, min(target, FINISH)))
            if target > FINISH and self.finish == "exact":
                legs.append(Event("bounced", seat, FINISH, 2 * FINISH - target))
                stride = -stride
            square = legs[-1].to
            if not self.is_goose(square):
                break
            kind = "hopped"
        if shortcut := self.shortcut(square):
            legs.append(Event(shortcut[0], seat, square, shortcut[1]))
        return legs
