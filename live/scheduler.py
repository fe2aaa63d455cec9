"""Runs jobs at intervals. Jobs find their work in the database, so a restart loses none."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.db import Error, connection

from . import activity
from .database import reconnecting

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    work: Callable[[], object]
    seconds: float


class Scheduler:
    """Runs each named group of jobs on its own thread, so that a slow job delays only its own group."""

    def __init__(self, groups: Mapping[str, Sequence[Job]]) -> None:
        self.stopping = threading.Event()
        self.threads = [
            threading.Thread(target=self._run, args=[jobs], name=name, daemon=True) for name, jobs in groups.items()
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self, timeout: float = 3) -> None:
        self.stopping.set()
        activity.note()
        end = time.monotonic() + timeout
        for thread in self.threads:
            if thread.is_alive():
                thread.join(max(end - time.monotonic(), 0))

    def _run(self, jobs: Sequence[Job]) -> None:
        due = dict.fromkeys(jobs, time.monotonic())
        while not self.stopping.wait(max(min(due.values()) - time.monotonic(), 0)):
            activity.rest_while_idle()
            for job in jobs:
                if due[job] <= time.monotonic() and not self.stopping.is_set():
                    run_safely(job.work)
                    if getattr(connection, "pool", None) and job.seconds >= 1:
                        connection.close()
                    due[job] = time.monotonic() + job.seconds
        connection.close()


def run_safely(work: Callable[..., object], *arguments: object) -> None:
    """Calls `work` and logs any exception, so that one failure or one bad row does not stop the rest."""
    name = " ".join([work.__name__, *map(str, arguments[:1])])
    try:
        reconnecting(work, *arguments)
    except Error as error:
        logger.warning("%s is put off, because the database failed: %s", name, error)
    except Exception:
        logger.exception("%s failed", name)
