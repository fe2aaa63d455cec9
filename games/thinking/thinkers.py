import multiprocessing
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from . import child


class Thinker:
    """One child, started when it is first needed, and again if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def ask(self, name: str, *arguments: Any) -> Future[Any]:
        """`name` is a module of games.analysis and a function in it, like "bots.choose"."""
        with self._lock:
            try:
                if self._pool:
                    return self._pool.submit(child.call, name, *arguments)
            except BrokenProcessPool:
                pass
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), child.begin)
            return self._pool.submit(child.call, name, *arguments)


# Apart, so that a bot never waits for a long solve, nor the live chances for a report.
for_bots, for_odds, for_reviews = Thinker(), Thinker(), Thinker()


def stop_all() -> None:
    """Whatever they were thinking about is still due in the database."""
    for process in multiprocessing.active_children():
        process.kill()
