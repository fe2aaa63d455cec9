"""Writes the JSON of socket messages, and of the news between processes."""

from typing import Any

import orjson


def encode(value: Any) -> str:
    """Returns compact JSON, in which a named tuple is a list."""
    return orjson.dumps(value, default=_as_list).decode()


def _as_list(value: Any) -> list[Any]:
    if not isinstance(value, tuple):
        raise TypeError
    return list(value)
