"""Games of Barakatta between bots, through the real rules, and what they show."""

import math
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules import AnyRules, Position

from .bots import choose
from .levels import LEVELS
from .odds import odds

PLAYERS = ("random", *LEVELS)
LONGEST_GAME = 20_000
"""A game of this many actions is stopped, and counted as drawn."""
SAMPLED = 0.05
"""The share of positions whose estimate is kept for calibration."""
Z = 1.96


class Forecast(NamedTuple):
    game: int
    chance: float
    came_true: bool


class Tenth(NamedTuple):
    number: int
    forecasts: int
    predicted: float
    happened: float
    error: float
    """The 95% half-width of the gap. It allows for forecasts from one game sharing one result."""


@dataclass
class Arena:
    """The first player has seat 0, and the first move alternates."""

    rules: AnyRules
    players: tuple[str, str]
    seed: int
    calibrating: bool = False
    winners: list[int | None] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    """The CPU time of each decision that had a choice and was not to throw, by seat."""
    forecasts: list[Forecast] = field(default_factory=list)

    def play(self) -> None:
        game = len(self.winners)
        dice, whim, sampler = (random.Random(f"{self.seed} {game} {use}") for use in ("dice", "whim", "sample"))
        position, estimates = self.rules.initial(2, game % 2), []
        for _ in range(LONGEST_GAME):
            if self.calibrating and sampler.random() < SAMPLED:
                estimates.append(odds(self.rules, position).wins)
            action = self._decide(position, whim)
            if action == self.rules.chance:
                action = self.rules.draw(dice.getrandbits(64))
            position = self.rules.apply(position, action)[0]
            if position.outcome:
                break
        winner = position.outcome.winner if position.outcome else None
        self.winners.append(winner)
        self.forecasts += [Forecast(game, wins[seat], seat == winner) for wins in estimates for seat in (0, 1)]

    def _decide(self, position: Position, whim: random.Random) -> str:
        assert position.turn is not None
        legal, level = self.rules.legal(position), self.players[position.turn]
        started = time.process_time()
        action = _at_random(legal, whim) if level == "random" else choose(self.rules, position, level)
        if len(legal) > 1 and action != self.rules.chance:
            self.seconds[position.turn].append(time.process_time() - started)
        return action


def _at_random(legal: Sequence[str], whim: random.Random) -> str:
    return "throw" if "throw" in legal else whim.choice([move for move in legal if move.startswith("move")])


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% interval of a share. Draws make it a little wider than it need be."""
    middle = share + Z * Z / (2 * games)
    spread = Z * math.sqrt(share * (1 - share) / games + (Z / (2 * games)) ** 2)
    return max(0.0, middle - spread) / (1 + Z * Z / games), (middle + spread) / (1 + Z * Z / games)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def calibration(forecasts: Sequence[Forecast]) -> list[Tenth]:
    """One row for each tenth that has forecasts."""
    groups: dict[int, list[Forecast]] = {}
    for forecast in forecasts:
        groups.setdefault(min(int(forecast.chance * 10), 9), []).append(forecast)
    return [_tenth(number, group) for number, group in sorted(groups.items())]


def _tenth(number: int, group: list[Forecast]) -> Tenth:
    predicted = statistics.fmean(forecast.chance for forecast in group)
    happened = statistics.fmean(forecast.came_true for forecast in group)
    by_game: dict[int, float] = {}
    for game, chance, came_true in group:
        by_game[game] = by_game.get(game, 0.0) + (came_true - chance) - (happened - predicted)
    return Tenth(number, len(group), predicted, happened, Z * math.hypot(*by_game.values()) / len(group))
