"""A move as a page sends it, by POST or over its socket."""

from collections.abc import Mapping
from typing import Any

from .models import Source
from .services.playing import Move


def whole_number(value: Any) -> int | None:
    text = str(value).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def read_move(data: Mapping[str, Any], match_id: str, user_id: int | None) -> Move | None:
    """None if it is malformed. A Django form would cost a tenth of the move."""
    seat, version = whole_number(data.get("seat")), whole_number(data.get("version"))
    # Buttons named "action" are kept for the entries of `legal`, and "resign".
    action, salt = data.get("action") or data.get("command"), data.get("salt") or ""
    if seat is None or version is None or not isinstance(action, str) or not isinstance(salt, str):
        return None
    return Move(
        match_id, user_id, seat, [action], version, salt, Source.PREFERENCE if data.get("auto") else Source.PLAYER
    )
