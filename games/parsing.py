"""Parses the numbers and the moves that a page sends, by POST or over its socket."""

from collections.abc import Mapping
from typing import Any

from .models import Source
from .services.playing import Move


def whole_number(value: Any) -> int | None:
    text = str(value).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def read_move(data: Mapping[str, Any], match_id: str, user_id: int | None) -> Move | None:
    """Returns the move, or None if it is malformed. A Django form would be a tenth of the cost of a move."""
    seat, stamp = whole_number(data.get("seat")), whole_number(data.get("version"))
    # The field "action" is only for the entries of `legal`, and for "resign". Other choices use "command".
    action, salt = data.get("action") or data.get("command"), data.get("salt") or ""
    if seat is None or stamp is None or not isinstance(action, str) or not isinstance(salt, str):
        return None
    return Move(
        match_id, user_id, seat, [action], stamp, salt, Source.PREFERENCE if data.get("auto") else Source.PLAYER
    )
