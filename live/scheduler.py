"""Work that is done on a timer. What is due is in the database, so a restart loses none of it."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.db import Error, connection

from .database import reconnecting

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    work: Callable[[], object]
    seconds: float


class Scheduler:
    """A thread for each lane, so that a slow chore holds up only those in its own."""

    def __init__(self, lanes: Mapping[str, Sequence[Job]]) -> None:
        self.stopping = threading.Event()
        self.threads = [
            threading.Thread(target=self._run, args=[chores], name=lane, daemon=True) for lane, chores in lanes.items()
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self, patience: float = 3) -> None:
        self.stopping.set()
        end = time.monotonic() + patience
        for thread in self.threads:
            if thread.is_alive():
                thread.join(max(end - time.monotonic(), 0))

    def _run(self, chores: Sequence[Job]) -> None:
        due = dict.fromkeys(chores, time.monotonic())
        while not self.stopping.wait(max(min(due.values()) - time.monotonic(), 0)):
            chore = min(due, key=due.__getitem__)
            run_safely(chore.work)
            if getattr(connection, "pool", None) and chore.seconds >= 1:
                connection.close()
            due[chore] = time.monotonic() + chore.seconds
        connection.close()


def run_safely(work: Callable[..., object], *arguments: object) -> None:
    """One failure, or one bad row, does not stop the rest."""
    name = " ".join([work.__name__, *map(str, arguments[:1])])
    try:
        reconnecting(work, *arguments)
    except Error as error:
        logger.warning("%s is put off, because the database failed: %s", name, error)
    except Exception:
        logger.exception("%s failed", name)
