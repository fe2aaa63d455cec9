"""Plays the computer's turns. games.services.table sets `Match.bot_due`, which says when each is due."""

from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import default_names
from games.analysis.levels import LEVELS
from games.models import Match, Source
from games.rules import AnyRules
from games.services import Entrant, Refused, play
from live.scheduler import run_safely

from .processes import for_bots

LEVEL_NAMES = dict(zip(LEVELS, (_("Easy"), _("Casual"), _("Careful"), _("Expert")), strict=True))
LEASE = timedelta(seconds=10)
"""If the worker that claimed a turn has not played it by then, another may."""
MOST_AT_ONCE = 20
STAND_IN_LEVEL = "careful"


class PendingTurn(NamedTuple):
    """A bot's turn that this process has claimed. `choice` is done when the engine has chosen."""

    seat: int
    stamp: int
    choice: Future[str]
    source: str = Source.BOT


_pending: dict[str, PendingTurn] = {}


def entrant(rules: AnyRules, level: str, seat: int) -> Entrant:
    return Entrant(default_names.name_for(rules.name, seat, level, is_guest=False), None, bot=level)


def take_turns(now: datetime | None = None) -> None:
    """Claims the turns that are due, and plays those for which the engine has chosen."""
    now = now or timezone.now()
    waiting = Match.objects.filter(bot_due__lte=now).order_by("bot_due")[:MOST_AT_ONCE]
    due = [match for match in waiting if match.pk not in _pending] if waiting.exists() else []
    for match in due[: MOST_AT_ONCE - len(_pending)]:
        run_safely(_claim, match, now)
    for match_id, turn in list(_pending.items()):
        if turn.choice.done() and _pending.pop(match_id, None) is turn:
            run_safely(_play, match_id, turn)


def _claim(match: Match, now: datetime) -> None:
    claim = Match.objects.filter(pk=match.pk, version=match.version, undos=match.undos, bot_due=match.bot_due)
    if match.turn is None or not claim.update(bot_due=now + LEASE):
        return
    position, choice, level = match.rules.load(match.position), Future[str](), match.seats.get(number=match.turn).bot
    if len(legal := match.rules.legal(position)) == 1:
        choice.set_result(legal[0])
    else:
        # The child is given the position, and so never sees the seed.
        choice = for_bots.ask("bots.choose", match.rules, position, level or STAND_IN_LEVEL)
    _pending[match.pk] = PendingTurn(match.turn, match.stamp, choice, Source.BOT if level else Source.STAND_IN)


def _play(match_id: str, turn: PendingTurn) -> None:
    # A resignation, the seat's owner or another worker may have come first. If the engine timed out, the turn is
    # claimed again after LEASE.
    with suppress(Refused, TimeoutError):
        play(match_id, turn.seat, [turn.choice.result()], turn.stamp, user_id=None, source=turn.source)
