"""Renders small templates, and caches the result for each set of values."""

import re
from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from .boards import Board, View

SPACES = re.compile(r"\s+", re.ASCII)
"""ASCII only, so that no-break spaces are kept."""


def draw(template: str, values: Any) -> SafeString:
    return _draw(template, values, get_language())


@lru_cache(maxsize=8192)
def _draw(template: str, values: Any, language: str) -> SafeString:
    return render_tightly(template, {"it": values})


def render_tightly(template: str, values: dict[str, Any]) -> SafeString:
    """Renders a template without its indentation. Numbers are not localised, because SVG could not read them."""
    html = Engine.get_default().get_template(template).render(Context(values, use_l10n=False))
    return SafeString(SPACES.sub(" ", html).strip(" ").replace("> <", "><"))


def draw_pieces(board: Board[Any], view: View) -> SafeString:
    language = get_language()
    pieces = (_draw(board.template(type(piece).__name__.lower()), piece, language) for piece in board.pieces(view))
    width, height = board.size
    return SafeString(f'<svg viewBox="0 0 {width} {height}" aria-hidden="true">{"".join(pieces)}</svg>')


def font_size_to_fit(text: str, width: int, largest: int) -> int:
    """For a line of a picture. A letter is at most about 0.6 of its size wide."""
    return min(largest, int(width / 0.6 / max(len(text), 1)))
