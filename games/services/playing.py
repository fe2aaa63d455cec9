"""Checks and stores moves. Every move from a player or a bot goes through `play_each`."""

from collections.abc import Sequence
from typing import NamedTuple

from games.analysis import turns
from games.models import Match, Seat, Source
from games.records.dice import is_salt
from games.rules import IllegalAction
from games.rules.actions import normalise
from games.snapshots import Update

from . import pauses, undoing
from .refusals import Refused
from .table import Table, tables_of

END_TURN = "end turn"
"""The choice that plays the rest of a turn that is certain to be reversed."""
CALL_OFF, CLAIM = "call off", "claim"
STAND_IN, COME_BACK = "stand in", "come back"
UNDO, PAUSE, RESUME = "undo", "pause", "resume"
OUT_OF_TURN = ("resign", CALL_OFF, CLAIM, STAND_IN, COME_BACK, UNDO, PAUSE, RESUME)
ON_ANY_BOARD = (STAND_IN, COME_BACK, PAUSE, RESUME)
"""These skip the check of the stamp. Otherwise the other players' moves could keep them from working."""


class Move(NamedTuple):
    """The arguments of `play`."""

    match_id: str
    user_id: int | None
    seat: int
    actions: Sequence[str]
    stamp: int
    """The match's `stamp`, as the player saw it. A form sends it in the field `version`."""
    salt: str = ""
    source: str = Source.PLAYER

    def play(self) -> Update:
        match_id, user_id, seat, actions, stamp, salt, source = self
        return play(match_id, seat, actions, stamp, salt, user_id=user_id, source=source)


def play(
    match: Match | str,
    seat: int,
    actions: Sequence[str],
    stamp: int,
    salt: str = "",
    *,
    user_id: int | None,
    source: str = Source.PLAYER,
) -> Update:
    """Stores all of a seat's choices, or raises Refused. Each must be in `legal` or OUT_OF_TURN, or be END_TURN."""
    move = Move(match if isinstance(match, str) else match.pk, user_id, seat, actions, stamp, salt, source)
    (outcome,) = play_each([move], wait=True)
    if not isinstance(outcome, Update):
        raise outcome or Match.DoesNotExist(move.match_id)
    return outcome


def play_each(moves: Sequence[Move], wait: bool = False) -> list[Update | Refused | None]:
    """Stores moves in one transaction, and returns an Update or a Refused for each. A refused move changes nothing.

    The result is None for a move that was not tried: its match is missing or locked elsewhere, or an earlier move in
    the list is for the same match.
    """
    first = {move.match_id: move for move in reversed(moves)}
    outcomes: dict[str, Update | Refused] = {}
    with tables_of(first, wait) as tables:
        for match_id, table in list(tables.items()):
            try:
                _apply_move(table, first[match_id])
            except Refused as refusal:
                outcomes[match_id] = refusal
                del tables[match_id]
    outcomes |= {match_id: table.as_update() for match_id, table in tables.items()}
    return [outcomes.get(move.match_id) if move is first[move.match_id] else None for move in moves]


def _apply_move(table: Table, move: Move) -> None:
    _, user_id, seat, actions, stamp, salt, source = move
    if not (0 <= seat < len(table.seats) and _controls(table.seats[seat], user_id, source)):
        raise Refused("seat")
    for action in actions:
        choice = _tidy(action)
        _check_turn(table, seat, choice)
        if stamp != table.match.stamp and choice not in ON_ANY_BOARD:
            raise Refused("stale")
        if table.match.is_paused and (choice == UNDO or choice not in OUT_OF_TURN):
            raise Refused("paused")
        if table.match.undone and source == Source.PREFERENCE:
            raise Refused("undone")
        if table.seats[seat].has_stand_in and source != Source.STAND_IN and choice not in OUT_OF_TURN:
            raise Refused("away")
        choose(table, seat, choice, source, salt.strip())
    if table.seats[seat].misses and (source == Source.PLAYER or table.turn_passed):
        table.count_misses(seat, 0)


def choose(table: Table, seat: int, choice: str, source: str, salt: str = "") -> None:
    """Applies a choice to the table, or raises Refused.

    The server draws any throw: the sender never supplies a result.
    """
    if choice == "resign":
        table.append(seat, f"resign {seat}", source)
    elif choice == CALL_OFF:
        if not table.as_update().match.can_be_called_off:
            raise Refused("championship" if table.match.bars_stand_ins else "begun")
        table.append(seat, "abort", source)
    elif choice == CLAIM:
        table.time_out(_absentee(table, seat), seat, source)
    elif choice == STAND_IN:
        if not table.as_update().match.may_step_away(seat):
            raise Refused("rated" if table.match.is_rated else "barred" if table.match.bars_stand_ins else "alone")
        table.set_stand_in(seat, True)
    elif choice == COME_BACK:
        for own in table.seats:
            if own.has_stand_in and own.phone_id == table.seats[seat].phone_id:
                table.set_stand_in(own.number, False)
    elif choice in (UNDO, PAUSE, RESUME):
        {UNDO: undoing.undo, PAUSE: pauses.ask, RESUME: pauses.resume}[choice](table, seat)
    elif choice == END_TURN:
        _end_turn(table, seat, source, salt)
    elif choice not in table.rules.legal(table.position):
        raise Refused("illegal")
    elif choice != table.rules.chance:
        is_hinted = table.match.hinted_turn == table.match.turn_began_at and not table.turn_passed
        table.append(seat, choice, Source.HINTED if is_hinted else source)
    elif is_salt(salt):
        table.append(seat, table.draw(seat, salt), source)
    else:
        raise Refused("salt")


def _absentee(table: Table, claimant: int) -> int:
    """Returns the seat that a claim removes: a suspended player's, or else one that has been in turn too long."""
    for seat in table.seats:
        is_awaited = not (seat.has_stand_in or table.rules.has_left(table.position, seat.number))
        if seat.user and seat.user.is_suspended and is_awaited:
            return seat.number
    away: int = table.position.turn
    if not table.match.can_be_claimed or table.seats[away].phone_id in (None, table.seats[claimant].phone_id):
        raise Refused("early")
    return away


def _controls(seat: Seat, user_id: int | None, source: str) -> bool:
    if source == Source.STAND_IN:
        return seat.has_stand_in
    return bool(seat.bot) if source == Source.BOT else user_id is not None and user_id in (seat.user_id, seat.phone_id)


def _tidy(action: str) -> str:
    try:
        return normalise(action)
    except IllegalAction:
        raise Refused("illegal") from None


def _check_turn(table: Table, seat: int, choice: str) -> None:
    if table.position.outcome:
        raise Refused("over")
    if table.rules.has_left(table.position, seat):
        raise Refused("left")
    if choice not in OUT_OF_TURN and seat != table.position.turn:
        raise Refused("turn")


def _end_turn(table: Table, seat: int, source: str, salt: str) -> None:
    if not turns.will_be_reversed(table.rules, table.position):
        raise Refused("illegal")
    while table.position.turn == seat:
        choose(table, seat, turns.way_out(table.rules, table.position), source, salt)
