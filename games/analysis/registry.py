"""What the computer can do in each family of games. A new family needs one entry in FAMILIES."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from games.records import Record
from games.rules import AnyRules

from .chances import Findings, Odds


def _lazy(name: str) -> Callable[..., Any]:
    """Imports the function only when it is called, so that the web server does not load NumPy."""
    return lambda *arguments: resolve_name(f"{__package__}.{name}")(*arguments)


class Analysis(NamedTuple):
    """All but `study` take the rules and a position first. The defaults suit a game that has no choices."""

    odds: Callable[[Any, Any], Odds]
    study: Callable[[Record], Findings]
    choose: Callable[[Any, Any, str], str] = lambda rules, position, level: rules.chance
    hint_reason: Callable[[Any, Any, str], str] = lambda rules, position, action: "throw"
    clock_choice: Callable[[Any, Any], str] = lambda rules, position: rules.chance
    will_be_reversed: Callable[[Any, Any], bool] = lambda rules, position: False


FAMILIES: Mapping[str, Analysis] = {
    "goose": Analysis(odds=_lazy("goose.estimates:estimate"), study=_lazy("goose.review:study")),
    "cowrie": Analysis(
        odds=_lazy("cowrie.estimates:estimate"),
        study=_lazy("cowrie.review:study"),
        choose=_lazy("cowrie.bots:choose"),
        hint_reason=_lazy("cowrie.hint_reasons:hint_reason"),
        clock_choice=_lazy("cowrie.automatic:clock_choice"),
        will_be_reversed=_lazy("cowrie.reversals:will_be_reversed"),
    ),
}


def analysis_for(rules: AnyRules) -> Analysis:
    return FAMILIES[rules.family]
