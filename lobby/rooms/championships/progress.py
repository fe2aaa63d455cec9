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
from games.services.table import Table, table_of
from live import presence
from live.hub import notify_pages
from live.scheduler import run_safely
from lobby.models import Championship, Entry, Pairing
from lobby.notifications import queue
from lobby.rooms import room_matches, selectors
from lobby.rooms.room_locks import locked_room

from .bracket import Bracket

State = Pairing.State
LOOK_AGAIN = timedelta(minutes=1)
STAYS_READY = timedelta(minutes=2)
"""After that, someone is ready only while they have the site open."""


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
    """Does all that can be done now. The room and the entrants must be locked."""
    field, now = Bracket(championship), timezone.now()
    site_time = min(clocks.site_time() or now, now)
    # A pairing that is decided can free a phone for an earlier one. So it goes round until nothing changes.
    while [pairing for pairing in field.pairings if not pairing.is_decided and _changes(field, pairing, site_time)]:
        pass
    if all(pairing.is_decided for pairing in field.pairings):
        champion = field.champion()
        championship.finished, championship.due = now, None
        championship.winner = champion.resident if champion else None
    else:
        deadlines = (max(each.deadline, now + clocks.BUSY) for each in field.pairings if each.deadline)
        championship.due = min([now + LOOK_AGAIN, *deadlines])
    championship.save(update_fields=["finished", "due", "winner"])


def _changes(field: Bracket, pairing: Pairing, site_time: datetime) -> bool:
    """Takes the pairing's next step. Returns whether there was one."""

    def marks() -> tuple[object, ...]:
        return pairing.state, pairing.sides, pairing.remaining, pairing.match_id, pairing.deadline

    was = marks()
    _step(field, pairing, site_time)
    if has_changed := marks() != was:
        save(pairing)
    return has_changed


def save(pairing: Pairing) -> None:
    pairing.save()
    for side in pairing.sides:
        for member in side.members:
            notify_pages(member.resident.user_id)


def _step(field: Bracket, pairing: Pairing, site_time: datetime) -> None:
    championship, before = field.championship, field.before(pairing)
    if championship.is_knockout and before:
        winners = [each.winner for each in before]
        for number, (name, winner) in enumerate(zip(Pairing.SIDES, winners, strict=False)):
            # Someone whose two entries were merged has two places in the draw.
            setattr(pairing, name, None if winner in winners[:number] else winner)
    is_playing = pairing.state == State.PLAYING
    if is_playing and pairing.match and _follow_match(championship, pairing, pairing.match, site_time):
        return
    is_next = pairing.state != State.LATER or all(each.is_decided for each in before)
    able = [side for side in pairing.remaining if _is_able(side)]
    if len(able) < 2:
        # A round robin need not wait to know this.
        if is_next or not championship.is_knockout:
            _decide(pairing, State.WALKOVER if len(pairing.sides) > 1 else State.BYE, able)
    elif is_next and len(willing := _not_blocking(able)) < 2:
        _decide(pairing, State.WALKOVER, willing)
    elif is_next:
        _go_on_with(pairing, willing)
        _bring_together(field, pairing, site_time)


def _bring_together(field: Bracket, pairing: Pairing, site_time: datetime) -> None:
    championship = field.championship
    if pairing.state == State.LATER and field.has_a_busy_phone(pairing):
        return
    if not championship.needs_readiness:
        start(championship, pairing)
    elif pairing.state != State.CALLED:
        _call(championship, pairing)
    elif not pairing.awaited:
        start_if_still_ready(championship, pairing)
    elif pairing.deadline and pairing.deadline <= site_time:
        _end_wait(championship, pairing, site_time)


def _go_on_with(pairing: Pairing, sides: list[Entry]) -> None:
    pairing.absent = [side.pk for side in pairing.sides if side not in sides]


def _follow_match(championship: Championship, pairing: Pairing, match: Match, site_time: datetime) -> bool:
    """Takes those who have gone out of the match, and records its result. Returns False if it must be played again."""
    if not match.finished:
        with table_of(match.pk) as table:
            match = table.match
            _remove_from_match(table, [side for side in pairing.remaining if not _is_able(side)], pairing)
            # With no clock, nobody has to claim it.
            is_overdue = not match.clock and match.deadline and match.deadline <= site_time
            if is_overdue and not table.actions and match.turn is not None:
                table.time_out(match.turn, match.turn, Source.CLOCK)
        pairing.match = match
    if not match.finished:
        return True
    if match.reason == Reason.ABORT or (match.winner is None and championship.is_knockout):
        return False
    winners = [] if match.winner is None else [pairing.remaining[match.rules.side_of(match.winner)]]
    _decide(pairing, State.PLAYED, winners)
    return True


def _remove_from_match(table: Table, gone: list[Entry], pairing: Pairing) -> None:
    for seat in (pairing.players.index(member) for side in gone for member in side.members):
        if not (table.position.outcome or table.rules.has_left(table.position, seat)):
            # A match that has hardly begun is no win in the score book, like those that were never started.
            table.append(seat, f"resign {seat}" if table.as_update().match.has_begun else "abort", Source.PLAYER)


def _is_able(side: Entry) -> bool:
    return all(not member.has_withdrawn and member.resident.user.is_active for member in side.members)


def _not_blocking(sides: list[Entry]) -> list[Entry]:
    """Returns the sides that have not blocked anyone in the match. One that has loses without playing."""
    users = [member.resident.user_id for side in sides for member in side.members]
    blockers = set(Shun.objects.filter(user__in=users, other__in=users, is_block=True).values_list("user", flat=True))
    return [side for side in sides if blockers.isdisjoint(member.resident.user_id for member in side.members)]


def _decide(pairing: Pairing, state: str, winners: list[Entry]) -> None:
    pairing.state, pairing.winner = state, next(iter(winners), None)
    pairing.came, pairing.called, pairing.deadline = {}, None, None


def wait_for(championship: Championship, pairing: Pairing) -> timedelta:
    """Returns how long the players get to be ready: the keeper's choice, or longer if one may not know in time."""
    chosen, users = timedelta(seconds=championship.wait), [entry.resident.user for entry in pairing.players]
    pages = [selectors.presence_key(championship.room_id), *championship.matches.values_list("pk", flat=True)]
    looking = {user_id for user_id, _ in presence.seen((user.pk, page) for user in users for page in pages)}
    if not (away := [user for user in users if user.pk not in looking]):
        return chosen
    return max(chosen, timedelta(days=1)) if all(map(queue.can_be_reached, away)) else Championship.LONGEST_WAIT


def _call(championship: Championship, pairing: Pairing) -> None:
    """Asks the players to say that they are ready. Nothing that a player does changes the deadline."""
    now = timezone.now()
    pairing.state, pairing.came, pairing.called = State.CALLED, {}, now
    pairing.deadline = now + wait_for(championship, pairing)
    notify_awaited(pairing)


def notify_awaited(pairing: Pairing) -> None:
    for entry in pairing.awaited:
        queue.call(entry.resident.user, pairing)


def _end_wait(championship: Championship, pairing: Pairing, now: datetime) -> None:
    """Only a side that has not come loses. If none has come, they get the longest wait first."""
    latest, present = (pairing.called or now) + Championship.LONGEST_WAIT, pairing.present
    if len(present) > 1:
        _go_on_with(pairing, present)
        if pairing.awaited or not start_if_still_ready(championship, pairing):
            _call(championship, pairing)
    elif not present and latest > now:
        pairing.deadline = latest
    else:
        _decide(pairing, State.WALKOVER, present)


def start_if_still_ready(championship: Championship, pairing: Pairing) -> bool:
    """For a pairing whose players have all said that they are ready. Any who have left the site must say so again."""
    online = presence.online(entry.resident.user_id for entry in pairing.players)
    since = (timezone.now() - STAYS_READY).timestamp()
    gone = [e for e in pairing.players if pairing.came[str(e.pk)] < since and e.resident.user_id not in online]
    if gone:
        pairing.came |= {str(entry.pk): None for entry in gone}
        notify_awaited(pairing)
    else:
        start(championship, pairing)
    save(pairing)
    return not gone


def start(championship: Championship, pairing: Pairing) -> None:
    _decide(pairing, State.PLAYING, [])
    table = [entry.resident for entry in pairing.players]
    pairing.match = room_matches.create_match(table, championship, **championship.terms())
