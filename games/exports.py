"""Matches as people download them."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urljoin

from .models import Match, Seat
from .snapshots import record_of


def record_json(match: Match, seats: Sequence[Seat], actions: Sequence[str], site: str) -> dict[str, Any]:
    data = record_of(match, seats, actions).as_json()
    data["address"] = urljoin(site, match.get_absolute_url())
    data["started"] = match.created.isoformat(timespec="seconds")
    if match.finished:
        data["finished"] = match.finished.isoformat(timespec="seconds")
        data["result"] = {"winner": match.winner, "reason": match.reason}
    return data
