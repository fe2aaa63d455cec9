"""Moves a championship on: decides pairings, starts matches and names the winner.

It reads only the rows, under the room's lock. So it is safe to run twice, or in two workers at once.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.exceptions import NotPossible
from accounts.models import Shun
from games.models import Match, Source
from games.rules import Reason
from games.services import clocks
from games.services.table import table_of
from live import presence
from live.hub import notify_pages
from live.scheduler import run_safely
from lobby.models import Championship, Entry, Pairing
from lobby.notifications import queue
from lobby.rooms import room_matches, selectors
from lobby.rooms.room_locks import locked_room

from . import schedules

State = Pairing.State
LOOK_AGAIN = timedelta(minutes=1)


class Bracket:
    """A championship with its entries and pairings, each row read once."""

    def __init__(self, championship: Championship) -> None:
        self.championship = championship
        self.entries = list(championship.entries.select_related("resident__user"))
        self.pairings = list(championship.pairings.select_related("match"))
        by_id = {entry.pk: entry for entry in self.entries}
        for pairing in self.pairings:
            for name in ("first", "second", "winner", "ready"):
                setattr(pairing, name, by_id.get(getattr(pairing, f"{name}_id")))

    def standings(self) -> list[tuple[Entry, schedules.Standing]]:
        def points(pairing: Pairing, entry: Entry) -> int:
            is_draw = pairing.state == State.PLAYED and pairing.winner is None
            return schedules.DRAW if is_draw else schedules.WIN * (pairing.winner == entry)

        decided = (pairing for pairing in self.pairings if pairing.is_decided)
        results = [{entry.lot: points(pairing, entry) for entry in pairing.sides} for pairing in decided]
        withdrawn = {entry.lot for entry in self.entries if entry.has_withdrawn}
        return [
            (self.entries[each.player], each) for each in schedules.standings(len(self.entries), results, withdrawn)
        ]

    def before(self, pairing: Pairing) -> list[Pairing]:
        """Returns the pairings that must be decided before this one."""
        earlier = [each for each in self.pairings if each.round < pairing.round]
        if self.championship.is_knockout:
            return [each for each in earlier if (each.round + 1, each.slot // 2) == (pairing.round, pairing.slot)]
        return [each for each in earlier if set(each.sides) & set(pairing.sides)]

    def champion(self) -> Entry | None:
        if self.championship.is_knockout:
            return self.pairings[-1].winner
        leader, standing = self.standings()[0]
        return leader if standing.points and not leader.has_withdrawn else None


def entrants(championship: Championship | int) -> list[int]:
    """Returns the ids of the users who have entered, for locking."""
    return list(Entry.objects.filter(championship=championship).values_list("resident__user", flat=True))


def advance_due() -> None:
    """The worker's job. A due time that is far ahead was set before the machine's clock went back, so it counts too."""
    now = timezone.now()
    due = Championship.objects.filter(Q(due__lte=now) | Q(due__gt=now + 2 * LOOK_AGAIN))
    for pk, room_id in due.values_list("pk", "room"):
        run_safely(_advance_one, pk, room_id)


def _advance_one(pk: int, room_id: int) -> None:
    with suppress(NotPossible), locked_room(room_id, entrants(pk)) as room:
        for championship in room.championships.filter(pk=pk, due__isnull=False):
            advance(championship)


def advance(championship: Championship) -> None:
    """Does all that can be done now. The room and the entrants must be locked.

    Pairings are in order of their rounds, so one pass is enough.
    """
    field, now = Bracket(championship), timezone.now()
    site_time = min(clocks.site_time() or now, now)
    for pairing in field.pairings:
        if not pairing.is_decided:
            was = _marks(pairing)
            _step(field, pairing, site_time)
            if _marks(pairing) != was:
                pairing.save()
                for entry in pairing.sides:
                    notify_pages(entry.resident.user_id)
    if all(pairing.is_decided for pairing in field.pairings):
        champion = field.champion()
        championship.finished, championship.due, championship.winner = (
            now,
            None,
            champion.resident if champion else None,
        )
    else:
        deadlines = (max(each.deadline, now + clocks.BUSY) for each in field.pairings if each.deadline)
        championship.due = min([now + LOOK_AGAIN, *deadlines])
    championship.save(update_fields=["finished", "due", "winner"])


def _marks(pairing: Pairing) -> tuple[object, ...]:
    return pairing.state, pairing.first, pairing.second, pairing.match_id, pairing.deadline


def _step(field: Bracket, pairing: Pairing, site_time: datetime) -> None:
    championship, before = field.championship, field.before(pairing)
    if championship.is_knockout and before:
        pairing.first, pairing.second = (each.winner for each in before)
        # Someone whose two entries were merged has two places in the draw.
        if pairing.first == pairing.second:
            pairing.second = None
    if (
        pairing.state == State.PLAYING
        and pairing.match
        and _follow_match(championship, pairing, pairing.match, site_time)
    ):
        return
    is_next = all(each.is_decided for each in before)
    able = [entry for entry in pairing.sides if _is_able(entry)]
    if len(able) < 2:
        # A round robin need not wait to know this.
        if is_next or not championship.is_knockout:
            _decide(pairing, State.WALKOVER if len(pairing.sides) == 2 else State.BYE, able)
    elif not is_next:
        return
    elif len(willing := _not_blocking(able)) < 2:
        _decide(pairing, State.WALKOVER, willing)
    elif not championship.needs_readiness:
        start(championship, pairing)
    elif pairing.state != State.CALLED:
        _call(championship, pairing)
    elif pairing.deadline and pairing.deadline <= site_time:
        _end_wait(championship, pairing, site_time)


def _follow_match(championship: Championship, pairing: Pairing, match: Match, site_time: datetime) -> bool:
    """Ends the match if a player has gone, and records its result. Returns False if it must be played again."""
    if not match.finished:
        with table_of(match.pk) as table:
            match, gone = table.match, [number for number, entry in enumerate(pairing.sides) if not _is_able(entry)]
            if gone and not match.finished:
                # A match that has hardly begun is no win in the score book, like those that were never started.
                table.append(gone[0], f"resign {gone[0]}" if table.update().match.has_begun else "abort", Source.PLAYER)
            # With no clock, nobody has to claim it.
            elif not match.clock and match.deadline and match.deadline <= site_time and match.turn is not None:
                table.time_out(match.turn, match.turn, Source.CLOCK)
    if not match.finished:
        return True
    if match.reason == Reason.ABORT or (match.winner is None and championship.is_knockout):
        return False
    _decide(pairing, State.PLAYED, [] if match.winner is None else [pairing.sides[match.winner]])
    return True


def _is_able(entry: Entry) -> bool:
    return not entry.has_withdrawn and entry.resident.user.is_active


def _not_blocking(sides: list[Entry]) -> list[Entry]:
    """Returns the entries that have not blocked their opponent. One who has blocked loses without playing."""
    users = [entry.resident.user_id for entry in sides]
    blockers = set(Shun.objects.filter(user__in=users, other__in=users, is_block=True).values_list("user", flat=True))
    return [entry for entry in sides if entry.resident.user_id not in blockers]


def _decide(pairing: Pairing, state: str, winners: list[Entry]) -> None:
    pairing.state, pairing.winner = state, next(iter(winners), None)
    pairing.ready = pairing.ready_since = pairing.deadline = None


def wait_for(championship: Championship, pairing: Pairing) -> timedelta:
    """Returns how long the players get to be ready: the keeper's choice, or longer if one may not know in time."""
    chosen, users = timedelta(seconds=championship.wait), [entry.resident.user for entry in pairing.sides]
    pages = [selectors.presence_key(championship.room_id), *championship.matches.values_list("pk", flat=True)]
    looking = {user_id for user_id, _ in presence.seen((user.pk, page) for user in users for page in pages)}
    if not (away := [user for user in users if user.pk not in looking]):
        return chosen
    return max(chosen, timedelta(days=1)) if all(map(queue.can_be_reached, away)) else Championship.LONGEST_WAIT


def _call(championship: Championship, pairing: Pairing) -> None:
    """Asks both players to say that they are ready. Nothing that a player does changes the deadline."""
    now = timezone.now()
    pairing.state, pairing.ready, pairing.ready_since, pairing.both_came = State.CALLED, None, now, False
    pairing.deadline = now + wait_for(championship, pairing)
    for entry in pairing.sides:
        queue.call(entry.resident.user, pairing)


def _end_wait(championship: Championship, pairing: Pairing, now: datetime) -> None:
    """Only a player who has not come loses. If neither has, they get the longest wait first."""
    latest = (pairing.ready_since or now) + Championship.LONGEST_WAIT
    if pairing.both_came:
        _call(championship, pairing)
    elif pairing.ready is None and latest > now:
        pairing.deadline = latest
    else:
        _decide(pairing, State.WALKOVER, [pairing.ready] if pairing.ready else [])


def start(championship: Championship, pairing: Pairing) -> None:
    _decide(pairing, State.PLAYING, [])
    table = [entry.resident for entry in pairing.sides]
    pairing.match = room_matches.create_match(table, championship, **championship.terms())
