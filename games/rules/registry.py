"""The games that exist, and how to get one's rules."""

from collections.abc import Mapping
from typing import Any

from .ashta_chamma import AshtaChamma
from .barakatta import Barakatta
from .errors import BadOption, UnknownGame, quoted
from .goose import Goose
from .protocol import AnyRules, OptionValue

GAMES: Mapping[str, type[AnyRules]] = {game.name: game for game in (Goose, Barakatta, AshtaChamma)}


def rules_for(game: str, options: Mapping[str, Any] | None = None, edition: int = 1) -> AnyRules:
    """Names and values may be in any letter case, with spaces around them."""
    kind = GAMES.get(_plain(game).replace(" ", "_").replace("-", "_"))
    if kind is None:
        raise UnknownGame(f"unknown game {quoted(game)}: the games are {', '.join(GAMES)}")
    if edition != kind.edition:
        raise UnknownGame(f"unknown edition {quoted(edition)} of the rules of {kind.name}")
    return kind(**dict(_option(kind, name, value) for name, value in (options or {}).items()))


def _option(kind: type[AnyRules], name: str, value: Any) -> tuple[str, OptionValue]:
    values = kind.house_rules.get(_plain(name))
    if values is None:
        raise BadOption(f"unknown option {quoted(name)}: {kind.name} has {', '.join(kind.house_rules)}")
    for known in values:
        if str(known) == _plain(value):
            return _plain(name), known
    raise BadOption(f"option {quoted(name)} cannot be {quoted(value)}: choose from {quoted(values)}")


def _plain(value: Any) -> str:
    return str(value).strip().lower()
