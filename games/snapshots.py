"""What viewers may know of a match.

Pages, frames and downloads are built from these values, so they never contain a seed before its match is over.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from . import checkpoints
from .default_names import names_at
from .models import Action, Match, Seat, Source, stored_rules
from .models.matches import MOST_MISSED, MOST_PAUSES, names_of
from .pause_state import Pause
from .records import Dice, Record
from .rules import AnyRules, Event, Events, options_of
from .sql import seats_with_preferences


class Player(NamedTuple):
    name: str
    user_id: int | None = None
    is_guest: bool = False
    bot: str = ""
    has_thrown: bool = False
    is_salted: bool = False
    """Whether they have thrown from the latest seed."""
    has_stand_in: bool = False
    is_on_last_chance: bool = False
    """Whether the clock will not play their next turn for them."""
    is_nameless: bool = False
    """Whether `name` is a default name, in the language that was active when it was read."""
    phone_id: int | None = None
    """The account that may play this seat. See `accounts.shared_phones`."""
    language: str = ""
    """The language that the player has chosen, if any."""
    has_pauses_left: bool = False


class Snapshot(NamedTuple):
    id: str
    rules: AnyRules
    position: Any
    players: tuple[Player, ...]
    version: int = 0
    revision: int = 0
    deadline: float | None = None
    """In seconds since the epoch, if a clock is running."""
    later_commitment: str = ""
    is_rated: bool = False
    bars_stand_ins: bool = False
    undos: int = 0
    undo_seat: int | None = None
    """The seat that may take back the last move now."""
    undone: str = ""
    """The move that has just been taken back."""
    pause_ends: float | None = None
    pause: Pause | None = None

    @property
    def stamp(self) -> int:
        """See `Match.stamp`."""
        return self.version + 2 * self.undos

    @property
    def is_paused(self) -> bool:
        return bool(self.pause and self.pause.stops_play)

    @property
    def names(self) -> tuple[str, ...]:
        """The names in the active language. One snapshot serves viewers of several languages."""
        table = [("" if player.is_nameless else player.name, player.bot, player.is_guest) for player in self.players]
        return names_at(self.rules.name, table)

    @property
    def has_begun(self) -> bool:
        """Whether everyone who is still in has thrown."""
        waiting = (seat for seat, player in enumerate(self.players) if not player.has_thrown)
        return all(self.rules.has_left(self.position, seat) for seat in waiting)

    @property
    def can_be_called_off(self) -> bool:
        """Never in a championship, where a player could do it each time that the first throw was bad."""
        return not (self.position.outcome or self.has_begun or self.bars_stand_ins)

    def may_step_away(self, seat: int) -> bool:
        """Returns whether the computer may stand in for a seat. Some other person must be left playing."""
        others = (self._is_playing(other) for other in range(len(self.players)) if other != seat)
        return not (self.is_rated or self.bars_stand_ins or self.position.outcome) and any(others)

    def _is_playing(self, seat: int) -> bool:
        player = self.players[seat]
        return not (player.bot or player.has_stand_in or self.rules.has_left(self.position, seat))

    def seats_of(self, phone_id: int | None) -> tuple[int, ...]:
        """Returns the seats that a phone plays. A spectator has none."""
        return tuple(seat for seat, player in enumerate(self.players) if phone_id and player.phone_id == phone_id)


class Entry(NamedTuple):
    """An action, with what it caused."""

    number: int
    seat: int
    source: str
    events: Events
    names: tuple[str, ...] = ()
    """The players' names at the time, if the action was copied from another match."""
    position: Any = None
    """The position after the action. None if the snapshot's position is to be used."""

    @classmethod
    def of(cls, step: Any, seat: int, source: str, names: tuple[str, ...]) -> "Entry":
        """Builds an entry from a step of a replay."""
        return cls(step.number, seat, source, step.events, names, step.position)


class Update(NamedTuple):
    """A match as it is now, with the last entries of its log."""

    match: Snapshot
    entries: tuple[Entry, ...] = ()

    @property
    def since(self) -> int:
        return self.match.version - len(self.entries)

    def dump(self) -> list[Any]:
        """Returns JSON values, which `load` reads."""
        match_id, rules, position, *rest = self.match
        kind = rules.name, rules.edition, tuple(options_of(rules).items())
        return [match_id, kind, rules.dump(position), rest, [entry[:4] for entry in self.entries]]

    @classmethod
    def load(cls, data: Sequence[Any]) -> "Update":
        match_id, (game, edition, options), position, (players, *rest, pause), entries = data
        rules = stored_rules(game, edition, tuple(map(tuple, options)))
        match = Snapshot(match_id, rules, rules.load(position), tuple(Player(*each) for each in players), *rest)
        match = match._replace(pause=Pause.load(pause))
        return cls(match, tuple(Entry(*entry[:3], tuple(map(_event, entry[3]))) for entry in entries))  # type: ignore[call-arg]


def _event(values: Sequence[Any]) -> Event:
    kind, seat, origin, to, numbers = values
    return Event(kind, seat, origin, to, tuple(numbers))


def snapshot_of(match: Match, seats: Sequence[Seat], position: Any = None) -> Snapshot:
    """`seats` are as `seats_with_preferences` returns them."""
    rules = match.rules
    position = position or rules.load(match.position)
    players = tuple(_player(match, seat, name) for seat, name in zip(seats, names_of(seats), strict=True))
    deadline = round(match.deadline.timestamp(), 1) if match.clock and match.deadline else None
    return Snapshot(
        match.id,
        rules,
        position,
        players,
        match.version,
        match.revision,
        deadline,
        match.later_commitment,
        match.is_rated,
        match.bars_stand_ins,
        match.undos,
        _undo_seat(match, seats, position),
        match.undone,
        round(match.pause_ends.timestamp(), 1) if match.pause_ends else None,
        match.current_pause,
    )


def _undo_seat(match: Match, seats: Sequence[Seat], position: Any) -> int | None:
    seat = match.undo_seat
    if seat is None or match.is_paused or seats[seat].has_stand_in or match.rules.has_left(position, seat):
        return None
    return None if seat != position.turn and (match.is_rated or match.bars_stand_ins) else seat


def _player(match: Match, seat: Seat, name: str) -> Player:
    is_salted = seat.salt is not None
    has_thrown = is_salted or match.threw_before_restore(seat.number)
    is_on_last_chance = bool(match.clock) and (
        seat.misses >= MOST_MISSED or (match.is_reminded and match.turn == seat.number)
    )
    return Player(
        name,
        seat.user_id,
        seat.is_guest,
        seat.bot,
        has_thrown,
        is_salted,
        seat.has_stand_in,
        is_on_last_chance,
        not seat.name,
        seat.phone_id,
        seat.language or "",
        bool(match.clock) and seat.pauses < MOST_PAUSES,
    )


def log_of(match: Match) -> list[tuple[str, int, str]]:
    """The text, seat and source of each action, up to the version at which the match was read."""
    actions = Action.objects.filter(match=match, number__lt=match.version)
    return list(actions.values_list("text", "seat", "source"))


def dice_of(match: Match, seats: Sequence[Seat], with_seeds: bool) -> Dice:
    periods: list[Any] = [{"from": 0, "commitment": match.commitment, "seed": match.seed}, *match.later]
    salts = [*(period["salts_before"] for period in match.later), [seat.salt for seat in seats]]
    first, *later = (
        Dice(each["commitment"], each["seed"] if with_seeds else None, tuple(s or "" for s in own), begins=each["from"])
        for each, own in zip(periods, salts, strict=True)
    )
    return replace(first, later=tuple(later))


def record_from_log(match: Match, seats: Sequence[Seat], log: Sequence[tuple[str, int, str]]) -> Record:
    stood_in = (number for number, (_, _, source) in enumerate(log) if source in (Source.STAND_IN, Source.CLOCK))
    hinted = (number for number, (_, _, source) in enumerate(log) if source == Source.HINTED)
    record = record_of(match, seats, [text for text, _, _ in log])
    return replace(record, stood_in=frozenset(stood_in), hinted=frozenset(hinted))


def record_of(match: Match, seats: Sequence[Seat], actions: Sequence[str]) -> Record:
    return Record(
        rules=match.rules,
        players=names_of(seats),
        first=match.first,
        start=match.start,
        actions=tuple(actions),
        given=match.given,
        dice=dice_of(match, seats, with_seeds=bool(match.finished)),
    )


def earlier_names(match: Match | None, players: int) -> tuple[str, ...]:
    """Returns the names of those who made the `given` actions. An upload has none, so it gets "Player 1" and so on."""
    seats = Seat.objects.filter(match=match.origin_id) if match and match.origin_id else []
    unknown = (_("Player %(number)d") % {"number": number + 1} for number in range(players))
    return names_of(seats) or tuple(unknown)


def update_of(match: Match, stamp: int = 0) -> Update:
    """Returns the match with the log entries that are needed by a viewer who last saw it at this `Match.stamp`.

    For each undo since then, that is two entries more. If the stamp is past the end, the viewer saw another log before
    a restore, and gets all the entries.
    """
    since = stamp - 2 * match.undos
    return update_between(match, since if 0 <= since <= match.version else 0, match.version)


def update_between(match: Match, since: int, until: int) -> Update:
    """The match as it was after `until` actions, with the entries from `since` on."""
    seats = seats_with_preferences([match.pk])
    steps = list(checkpoints.played(match, len(seats), since, until)) if since < until else []
    earlier = earlier_names(match, len(seats)) if since < min(match.given, until) else ()
    entries = tuple(
        Entry.of(step, step.seat, step.source, earlier if step.number < match.given else ()) for step in steps
    )
    if until == match.version:
        return Update(snapshot_of(match, seats), entries)
    position = steps[-1].position if steps else checkpoints.opening_of(match, len(seats))
    return Update(snapshot_of(match, seats, position)._replace(version=until, pause=None), entries)
