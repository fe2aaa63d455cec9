"""Names for those who have given none: the computer, a deleted player, and a guest who was never asked.

Their seats store no name, and each reader is given one in their own language.
"""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.names.lookalikes import told_apart

from .rules import GAMES

BY_SEAT = (_("Sparrow"), _("Myna"), _("Crow"), _("Koel"))
BY_LEVEL = {
    "easy": _("Sparrow (easy)"),
    "casual": _("Koel (casual)"),
    "careful": _("Myna (careful)"),
    "expert": _("Crow (expert)"),
}
SeatDetails = tuple[str, str, bool]
"""A seat's stored name, its bot's level, and whether it is a guest's."""


def name_for(game: str, number: int, bot: str, is_guest: bool) -> str:
    if not bot:
        return str(_("Guest") if is_guest else _("Deleted player"))
    return str(BY_LEVEL[bot] if GAMES[game].has_choices and bot in BY_LEVEL else BY_SEAT[number])


def names_at(game: str, table: Sequence[SeatDetails]) -> tuple[str, ...]:
    stored = tuple(name for name, _bot, _is_guest in table)
    return stored if all(stored) else _filled_in(game, tuple(table), get_language())


@lru_cache(maxsize=1024)
def _filled_in(game: str, table: tuple[SeatDetails, ...], language: str) -> tuple[str, ...]:
    """Gives a default name to each seat that has none, and makes it differ from the others."""
    names = [name or name_for(game, number, bot, is_guest) for number, (name, bot, is_guest) in enumerate(table)]
    return tuple(told_apart(names, lambda number: not table[number][0]))
