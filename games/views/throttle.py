"""Runs slow pages one at a time, so that they do not delay moves. They replay a record of up to 50,000 actions."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from accounts import ratelimits
from accounts.http import View
from games.history.playback import LONG
from games.models import Match
from games.records import BadRecord
from live.database import release_connection

MOST_WAITING = 8
"""The most requests that one visitor may have waiting."""
_waiting: Counter[str] = Counter()
_visitor_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_counter_lock, _work_lock = threading.Lock(), threading.Semaphore()


@contextmanager
def limit_waiting(request: HttpRequest) -> Iterator[str]:
    """Yields the visitor's key, or raises RateLimited if they have too many requests waiting. Each holds a thread."""
    who = ratelimits.user_or_address(request)
    with _counter_lock:
        if _waiting[who] >= MOST_WAITING:
            raise ratelimits.RateLimited(ratelimits.MESSAGES["heavy"])
        _waiting[who] += 1
    try:
        yield who
    finally:
        with _counter_lock:
            _waiting[who] -= 1
            if not _waiting[who]:
                del _waiting[who]


@contextmanager
def wait_in_queue(request: HttpRequest) -> Iterator[None]:
    """Runs the block when no other slow page is running.

    A visitor's requests first queue behind each other, so nobody waits for more than one request of each visitor.
    """
    with limit_waiting(request) as who:
        with _counter_lock:
            visitor_lock = _visitor_locks.setdefault(who, threading.Semaphore())
        release_connection()
        with visitor_lock, _work_lock:
            yield


def throttled(view: View) -> View:
    """Queues a view of an upload or of a long match. A match of ordinary length does not wait."""

    @wraps(view)
    def wrapper(request: HttpRequest, **route_arguments: Any) -> HttpResponse:
        match_id = route_arguments.get("match_id")
        if match_id and not Match.objects.filter(pk=match_id, version__gt=LONG).exists():
            return view(request, **route_arguments)
        try:
            with wait_in_queue(request):
                return view(request, **route_arguments)
        # An old upload may exceed a limit that was added after it was stored.
        except BadRecord as error:
            return render(request, "games/bad_upload.html", {"cause": error.for_a_page(gettext)}, status=422)

    return wrapper
