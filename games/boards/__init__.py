"""How each game is shown and told. The module named after a game holds its `BOARD`."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from games.rules import GAMES, AnyRules, rules_for

from .base import Board, View

__all__ = ["Board", "View", "board_for", "standard_boards"]


@lru_cache(maxsize=512)
def board_for(rules: AnyRules) -> Board[Any]:
    board: Board[Any] = import_module(f"{__name__}.{rules.name}").BOARD(rules)
    return board


def standard_boards() -> dict[str, Board[Any]]:
    return {game: board_for(rules_for(game)) for game in GAMES}
