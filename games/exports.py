"""Exports matches as JSON records."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any
from urllib.parse import urljoin

from asgiref.sync import sync_to_async
from django.db import Error
from django.http import StreamingHttpResponse

from live.database import reconnecting

from .models import Action, Match, Result, Seat
from .snapshots import record_from_log

BATCH = 50


def record_json(match: Match, seats: Sequence[Seat], log: Sequence[tuple[str, int, str]], site: str) -> dict[str, Any]:
    data = record_from_log(match, seats, log).as_json()
    data["seats"] = [seat for _, seat, _ in log]
    data["address"] = urljoin(site, match.get_absolute_url())
    data["started"] = match.created.isoformat(timespec="seconds")
    if match.finished:
        data["finished"] = match.finished.isoformat(timespec="seconds")
        data["result"] = {"winner": match.winner, "reason": match.reason}
        if len(winners := match.winners) > 1:
            data["result"]["winners"] = winners
    return data


def _batch(user_id: int, after: int, site: str) -> list[tuple[int, str]]:
    seats = Seat.objects.filter(user_id=user_id, pk__gt=after).exclude(result=Result.EXTRA).order_by("pk")
    own = list(seats.select_related("match").prefetch_related("match__seats")[:BATCH])
    logs = defaultdict(list)
    actions = Action.objects.filter(match__in=[seat.match_id for seat in own]).order_by("match", "number")
    for match_id, text, seat, source in actions.values_list("match", "text", "seat", "source"):
        logs[match_id].append((text, seat, source))
    records = (
        record_json(seat.match, list(seat.match.seats.all()), logs[seat.match_id][: seat.match.version], site)
        for seat in own
    )
    return [(seat.pk, json.dumps(record, ensure_ascii=False)) for seat, record in zip(own, records, strict=True)]


def _batch_with_retry(user_id: int, after: int, site: str) -> list[tuple[int, str]]:
    """Calls `_batch`, and tries once more if the connection has broken since the last batch."""
    try:
        return reconnecting(_batch, user_id, after, site)
    except Error:
        return reconnecting(_batch, user_id, after, site)


async def records_of(user_id: int, site: str) -> AsyncIterator[str]:
    """Yields each of a user's matches as one line of JSON, oldest first. Only BATCH are in memory at a time."""
    after = 0
    while batch := await sync_to_async(_batch_with_retry)(user_id, after, site):
        after = batch[-1][0]
        for _, line in batch:
            yield line


def download(chunks: AsyncIterator[str], filename: str, content_type: str) -> StreamingHttpResponse:
    # "identity" keeps GZipMiddleware away, which would make a separate gzip file of each chunk.
    headers = {"Content-Disposition": f'attachment; filename="{filename}"', "Content-Encoding": "identity"}
    return StreamingHttpResponse(chunks, content_type=f"{content_type}; charset=utf-8", headers=headers)
