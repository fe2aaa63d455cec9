"""Pages that replay a whole record, which may have 50,000 actions. They take turns, so moves are not held up."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import ratelimits
from games.history.stories import LONG
from games.models import Match
from games.records import BadRecord
from live.database import release_connection

MOST_WAITING = 8
"""For one visitor."""
View = Callable[..., HttpResponse]
_waiting: Counter[str] = Counter()
_own_turn: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_counting, _working = threading.Lock(), threading.Semaphore()


@contextmanager
def limit_waiting(request: HttpRequest) -> Iterator[str]:
    """For a request that may wait, and holds a thread while it does. It gives who is asking."""
    who = ratelimits.user_or_address(request)
    with _counting:
        if _waiting[who] >= MOST_WAITING:
            raise ratelimits.RateLimited(ratelimits.MESSAGES["heavy"])
        _waiting[who] += 1
    try:
        yield who
    finally:
        with _counting:
            _waiting[who] -= 1
            if not _waiting[who]:
                del _waiting[who]


@contextmanager
def wait_in_queue(request: HttpRequest) -> Iterator[None]:
    """A visitor's requests line up behind each other first, so nobody waits for more than one of each visitor's."""
    with limit_waiting(request) as who:
        with _counting:
            own_turn = _own_turn.setdefault(who, threading.Semaphore())
        release_connection()
        with own_turn, _working:
            yield


def throttled(view: View) -> View:
    """For a page of an upload or of a match. An ordinary match does not wait."""

    @wraps(view)
    def wrapper(request: HttpRequest, **which: Any) -> HttpResponse:
        if "match_id" in which and not Match.objects.filter(pk=which["match_id"].lower(), version__gt=LONG).exists():
            return view(request, **which)
        try:
            with wait_in_queue(request):
                return view(request, **which)
        # An upload may have been stored before there was a limit that it is past.
        except BadRecord as error:
            return render(request, "games/bad_upload.html", {"cause": error.for_a_page()}, status=422)

    return wrapper
