"""Plays games between bots by the real rules, and gives statistics of the results."""

import math
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.records import Record
from games.rules import AnyRules, Position

from .bots import choose
from .levels import LEVELS
from .odds import odds
from .programs import Program

PLAYERS = ("random", *LEVELS)
PROGRAM = "program"
LONGEST_GAME = 20_000
"""A game of this many actions is stopped, and counted as drawn."""
SAMPLED = 0.05
"""The share of positions whose estimate is kept for calibration."""
Z = 1.96


class Forecast(NamedTuple):
    """An estimated chance of winning, and whether that seat then won."""

    game: int
    chance: float
    came_true: bool


class Tenth(NamedTuple):
    """The forecasts in one band of ten percentage points."""

    number: int
    forecasts: int
    predicted: float
    happened: float
    error: float
    """The 95% half-width of the gap. Forecasts from one game count as one result."""


@dataclass
class Arena:
    """Plays one bot against another.

    The first player has one side, and the second has all the others. The seats take turns to move first.
    """

    rules: AnyRules
    players: tuple[str, str]
    seed: int
    calibrating: bool = False
    winners: list[int | None] = field(default_factory=list)
    """For each game, 0 if the first player won and 1 if the second did."""
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    """By player, the CPU time of each real choice that was not a throw. For a program, the time waited."""
    forecasts: list[Forecast] = field(default_factory=list)
    seats: int = 2
    program: Program | None = None
    """It plays for the player that is named PROGRAM."""
    record: Record | None = None
    """The record of the latest game, even if that game was not finished."""

    @property
    def even_share(self) -> float:
        """The share of wins that each side would get if all were equally good."""
        return 1 / len(set(map(self.rules.side_of, range(self.seats))))

    def _player_at(self, seat: int) -> int:
        # Three seats are not alike, since one edge is empty.
        own = len(self.winners) // 3 % 3 if self.seats == 3 else 0
        return int(self.rules.side_of(seat) != own)

    def play(self) -> None:
        game = len(self.winners)
        dice, picker, sampler = (random.Random(f"{self.seed} {game} {use}") for use in ("dice", "whim", "sample"))
        position, estimates = self.rules.initial(self.seats, game % self.seats), []
        names = tuple(self.players[self._player_at(seat)] for seat in range(self.seats))
        self.record = Record(self.rules, names, game % self.seats, ())
        for _ in range(LONGEST_GAME):
            if self.calibrating and sampler.random() < SAMPLED:
                estimates.append(odds(self.rules, position).wins)
            action = self._decide(position, picker)
            if action == self.rules.chance:
                action = self.rules.draw(dice.getrandbits(64))
            position = self.rules.apply(position, action)[0]
            self.record = replace(self.record, actions=(*self.record.actions, action))
            if position.outcome:
                break
        winners = self.rules.winners(position)
        self.winners.append(self._player_at(winners[0]) if winners else None)
        self.forecasts += [Forecast(game, win, seat in winners) for wins in estimates for seat, win in enumerate(wins)]

    def _decide(self, position: Position, picker: random.Random) -> str:
        assert position.turn is not None
        player = self._player_at(position.turn)
        legal, level = self.rules.legal(position), self.players[player]
        timer = time.perf_counter if level == PROGRAM else time.process_time
        started = timer()
        if level != PROGRAM:
            action = _at_random(legal, picker) if level == "random" else choose(self.rules, position, level)
        else:
            assert self.program
            assert self.record
            action = self.program.choose(self.record, position) if len(legal) > 1 else legal[0]
        if len(legal) > 1 and action != self.rules.chance:
            self.seconds[player].append(timer() - started)
        return action


def _at_random(legal: Sequence[str], picker: random.Random) -> str:
    return "throw" if "throw" in legal else picker.choice([move for move in legal if not move.startswith("forfeit")])


def wilson(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval of a share. If there are draws, it is a little too wide."""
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
