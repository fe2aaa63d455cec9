"""How each game is drawn and described. A new game needs one entry in BOARDS."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from games.rules import GAMES, AnyRules, rules_for

from .ashta_chamma import AshtaChammaBoard
from .barakatta import BarakattaBoard
from .base import Board
from .goose.board import GooseBoard
from .values import View

BOARDS: Mapping[str, type[Board[Any]]] = {
    "goose": GooseBoard,
    "barakatta": BarakattaBoard,
    "ashta_chamma": AshtaChammaBoard,
}


@lru_cache(maxsize=512)
def board_for(rules: AnyRules) -> Board[Any]:
    return BOARDS[rules.name](rules)


def standard_boards() -> dict[str, Board[Any]]:
    """Each game's board, with the standard rules."""
    return {game: board_for(rules_for(game)) for game in GAMES}
