"""Taking back the last move. Its action is deleted, so the log and the record hold only the moves that stood."""

from datetime import timedelta

from games import checkpoints

from .refusals import Refused
from .table import Table


def undo(table: Table, seat: int) -> None:
    """Takes back the last move, if it was made on this seat's phone. Raises Refused."""
    match, mover = table.match, table.as_update().match.undo_seat
    if mover is None or table.actions or table.seats[mover].phone_id != table.seats[seat].phone_id:
        raise Refused("no undo")
    # A turn begins with a throw, so a move always has an action before it.
    before, last = match.actions.filter(number__gte=match.version - 2)
    (step,) = checkpoints.played(match, len(table.seats), before.number, last.number)
    if match.turn != mover:
        _give_the_turn_back(table)
    table.position, table.has_undone = step.position, True
    table.change(
        version=last.number,
        position=table.rules.dump(step.position),
        turn=mover,
        moved=table.now,
        undos=match.undos + 1,
        undone=last.text,
        undo_seat=mover if before.can_be_undone_in(match) else None,
    )


def _give_the_turn_back(table: Table) -> None:
    """The clock goes on from the time that it showed when the turn ended."""
    began_at, was_reminded, seconds_left = table.match.last_turn
    deadline = None if seconds_left is None else table.now + timedelta(seconds=seconds_left)
    table.change(turn_began_at=began_at, is_reminded=was_reminded, deadline=deadline)
    table.has_new_player = True
