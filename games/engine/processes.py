"""Engine processes, each with a priority queue of calls."""

import itertools
import multiprocessing
import threading
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from . import child

BOT, PLAYER, ONLOOKER = range(3)
"""Priorities, for `rank`. The lowest goes first."""
MOST_WAITING = 8
"""The most calls that one asker may have in a queue."""
UNUSED_AFTER = 60
"""Seconds. A child with no work for this long is stopped, to free its memory. Starting one takes under a second."""


class QueuedCall(NamedTuple):
    """A call in the queue. Calls are sorted by these fields, in order."""

    rank: int
    round: int
    """Counts the asker's calls, so that everybody's first call comes before anybody's second."""
    number: int
    asker: str
    call: tuple[Any, ...]
    future: Future[Any]


class EngineProcess:
    """A child process. It starts on first use, and is replaced if it dies or a call takes longer than `seconds`."""

    def __init__(self, seconds: float = 60, niceness: int = 0) -> None:
        self.seconds, self.niceness = seconds, niceness
        self._waiting: list[QueuedCall] = []
        self._asked: Counter[str] = Counter()
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._is_working = False
        self._worked_at = 0.0
        self._child: Any = None
        self._pipe: Any = None

    def ask(self, name: str, *arguments: Any, asker: str = "", rank: int = BOT) -> Future[Any]:
        """Queues a call, and returns its Future. `name` is a module and function in games.analysis, like "bots.choose".

        The Future raises TimeoutError if the asker has too many calls waiting, or the child was too slow or died twice.
        """
        future = Future[Any]()
        with self._lock:
            if asker and sum(each.asker == asker for each in self._waiting) >= MOST_WAITING:
                future.set_exception(TimeoutError())
                return future
            self._asked[asker] += 1
            call = (name, *arguments)
            self._waiting.append(QueuedCall(rank, self._asked[asker], next(self._numbers), asker, call, future))
            if not self._is_working:
                self._is_working = True
                threading.Thread(target=self._run_queue, name="engine", daemon=True).start()
        return future

    def stop_if_unused(self, seconds: float = UNUSED_AFTER) -> None:
        with self._lock:
            if not self._is_working and time.monotonic() - self._worked_at > seconds:
                self._kill()

    def _next(self) -> QueuedCall | None:
        with self._lock:
            self._asked = Counter({each.asker: self._asked[each.asker] for each in self._waiting})
            self._is_working, self._worked_at = bool(self._waiting), time.monotonic()
            if queued := min(self._waiting, default=None):
                self._waiting.remove(queued)
            return queued

    def _run_queue(self) -> None:
        while queued := self._next():
            if queued.future.set_running_or_notify_cancel():
                try:
                    queued.future.set_result(self._call_child(queued.call))
                except Exception as error:
                    queued.future.set_exception(error)

    def _call_child(self, call: tuple[Any, ...]) -> Any:
        """Runs a call in the child.

        If the child was killed before or during the call, tries once more with a new one.
        """
        for _ in range(2):
            is_late = False
            with suppress(EOFError, OSError):
                pipe = self._pipe or self._start()
                pipe.send(call)
                if not (is_late := not pipe.poll(self.seconds)):
                    result, error = pipe.recv()
                    break
            self._kill()
            if is_late or _stopped.is_set():
                raise TimeoutError(f"{call[0]} took more than {self.seconds} s")
        else:
            raise TimeoutError(f"{call[0]} was killed twice")
        if error:
            raise error
        return result

    def _start(self) -> Any:
        context = multiprocessing.get_context("spawn")
        pipe, child_end = context.Pipe()
        process = context.Process(target=child.main, args=[child_end, self.niceness], daemon=True)
        with child_end:
            process.start()
        self._child, self._pipe = process, pipe
        return pipe

    def _kill(self) -> None:
        if self._child:
            self._child.kill()
            self._child.join()
            self._pipe.close()
        self._child = self._pipe = None


_stopped = threading.Event()
# Separate processes, so that a bot or a hint never waits for a long solve, nor an ordinary review for a huge one.
for_bots, for_odds, for_reviews = EngineProcess(10), EngineProcess(60), EngineProcess(150, niceness=5)
for_long_reviews = EngineProcess(900, niceness=11)


def stop_unused() -> None:
    for engine in (for_bots, for_odds, for_reviews, for_long_reviews):
        engine.stop_if_unused()


def stop_all() -> None:
    """Kills the engine processes. Their unfinished work is still due in the database."""
    _stopped.set()
    for process in multiprocessing.active_children():
        process.kill()
