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
        raise UnknownGame("unknown game %(game)s: the games are %(games)s", game=quoted(game), games=", ".join(GAMES))
    if edition != kind.edition:
        raise UnknownGame(
            "unknown edition %(edition)s of the rules of %(game)s", edition=quoted(edition), game=kind.name
        )
    return kind(**dict(_option(kind, name, value) for name, value in (options or {}).items()))


def _option(kind: type[AnyRules], name: str, value: Any) -> tuple[str, OptionValue]:
    values = kind.house_rules.get(_plain(name))
    if values is None:
        raise BadOption(
            "unknown option %(name)s: %(game)s has %(options)s",
            name=quoted(name),
            game=kind.name,
            options=", ".join(kind.house_rules),
        )
    for known in values:
        if str(known) == _plain(value):
            return _plain(name), known
    raise BadOption(
        "option %(name)s cannot be %(value)s: choose from %(values)s",
        name=quoted(name),
        value=quoted(value),
        values=quoted(values),
    )


def _plain(value: Any) -> str:
    return str(value).strip().lower()
