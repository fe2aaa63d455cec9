"""Each seat's chances in a Goose position: solved where that is possible, and simulated where it is not."""

import math
from collections.abc import Sequence
from functools import lru_cache

from games.rules.goose import Goose, GoosePosition

from ..chances import Odds, final_odds, is_decided
from .fast_rules import piece_of, seats_from_turn
from .simulation import simulate
from .solver import MOST_PIECES, solve

GAMES = 100_000
GAMES_FOR_A_MATCH = 1_500_000
FEWEST_GAMES = 100


@lru_cache(maxsize=256)
def estimate(rules: Goose, position: GoosePosition) -> Odds:
    return estimates(rules, [position])[0]


def is_solved(position: GoosePosition) -> bool:
    return bool(position.outcome or position.finished) or len(seats_from_turn(position)) <= MOST_PIECES


def estimates(rules: Goose, positions: Sequence[GoosePosition]) -> list[Odds]:
    """The odds in each position. Those that must be simulated share GAMES_FOR_A_MATCH games."""
    crowded = list(dict.fromkeys(position for position in positions if not is_solved(position)))
    simulated = {}
    if crowded:
        games = min(max(GAMES_FOR_A_MATCH // len(crowded), FEWEST_GAMES), GAMES)
        shares = simulate(rules, [_pieces(position) for position in crowded], games).tolist()
        for position, wins in zip(crowded, shares, strict=True):
            error = 1.96 * math.sqrt(max(win * (1 - win) for win in wins) / games)
            simulated[position] = Odds(_by_seat(position, wins), 0.0, False, error)
    return [simulated.get(position) or _solved(rules, position) for position in positions]


def _solved(rules: Goose, position: GoosePosition) -> Odds:
    if is_decided(rules, position):
        return final_odds(rules, position, len(position.squares))
    pieces = _pieces(position)
    *wins, draw = solve(rules, len(pieces)).of(pieces)
    return Odds(_by_seat(position, wins), draw, True, 0.0)


def _pieces(position: GoosePosition) -> list[int]:
    return [piece_of(position, seat) for seat in seats_from_turn(position)]


def _by_seat(position: GoosePosition, wins: list[float]) -> tuple[float, ...]:
    playing = dict(zip(seats_from_turn(position), wins, strict=True))
    return tuple(playing.get(seat, 0.0) for seat in range(len(position.squares)))
