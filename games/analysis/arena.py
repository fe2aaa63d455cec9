"""Games between bots, through the real rules, and what they show."""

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
    """The first player has one side, and the second all the rest. The first move goes round, and so does that side."""

    rules: AnyRules
    players: tuple[str, str]
    seed: int
    calibrating: bool = False
    winners: list[int | None] = field(default_factory=list)
    """For each game, 0 if the first player won and 1 if the second did."""
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    """By player, the CPU time of each decision that had a choice and was not to throw. For a program, the wait."""
    forecasts: list[Forecast] = field(default_factory=list)
    seats: int = 2
    program: Program | None = None
    """It plays for the player that is named PROGRAM."""
    record: Record | None = None
    """Of the latest game, even if that broke off."""

    @property
    def even_share(self) -> float:
        return 1 / len(set(map(self.rules.side_of, range(self.seats))))

    def _player_at(self, seat: int) -> int:
        # Three seats are not alike, since one edge is empty.
        own = len(self.winners) // 3 % 3 if self.seats == 3 else 0
        return int(self.rules.side_of(seat) != own)

    def play(self) -> None:
        game = len(self.winners)
        dice, whim, sampler = (random.Random(f"{self.seed} {game} {use}") for use in ("dice", "whim", "sample"))
        position, estimates = self.rules.initial(self.seats, game % self.seats), []
        names = tuple(self.players[self._player_at(seat)] for seat in range(self.seats))
        self.record = Record(self.rules, names, game % self.seats, ())
        for _ in range(LONGEST_GAME):
            if self.calibrating and sampler.random() < SAMPLED:
                estimates.append(odds(self.rules, position).wins)
            action = self._decide(position, whim)
            if action == self.rules.chance:
                action = self.rules.draw(dice.getrandbits(64))
            position = self.rules.apply(position, action)[0]
            self.record = replace(self.record, actions=(*self.record.actions, action))
            if position.outcome:
                break
        winners = self.rules.winners(position)
        self.winners.append(self._player_at(winners[0]) if winners else None)
        self.forecasts += [Forecast(game, win, seat in winners) for wins in estimates for seat, win in enumerate(wins)]

    def _decide(self, position: Position, whim: random.Random) -> str:
        assert position.turn is not None
        player = self._player_at(position.turn)
        legal, level = self.rules.legal(position), self.players[player]
        timer = time.perf_counter if level == PROGRAM else time.process_time
        started = timer()
        if level != PROGRAM:
            action = _at_random(legal, whim) if level == "random" else choose(self.rules, position, level)
        else:
            assert self.program
            assert self.record
            action = self.program.choose(self.record, position) if len(legal) > 1 else legal[0]
        if len(legal) > 1 and action != self.rules.chance:
            self.seconds[player].append(timer() - started)
        return action


def _at_random(legal: Sequence[str], whim: random.Random) -> str:
    return "throw" if "throw" in legal else whim.choice([move for move in legal if not move.startswith("forfeit")])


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
