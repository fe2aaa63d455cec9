"""Batches concurrent calls into one transaction."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from .database import in_database
from .hub import hub

Job = TypeVar("Job")
Result = TypeVar("Result")
LARGEST = 32
WORTH_WAITING_FOR = 8
"""A batch of this many saves nearly as much as a larger one."""
BUSY_FOR = 0.1
"""Seconds for which the server counts as busy, after three jobs were there at the same time."""


class Batches(Generic[Job, Result]):
    """Calls `work` on a database thread, with a list of jobs.

    Jobs that come while a batch runs form the next one. On a busy server, small batches begin at least `interval`
    seconds apart, so that more jobs share each. Otherwise no job waits for others.
    """

    def __init__(self, work: Callable[[Sequence[Job]], Sequence[Result]], interval: float = 0) -> None:
        self.work, self.interval = work, interval
        self.began_at = self.busy_until = 0.0
        self.waiting: list[tuple[Job, asyncio.Future[Result]]] = []

    async def submit(self, job: Job) -> Result:
        """Returns this job's result, or raises the exception of its batch."""
        if not self.waiting:
            hub.spawn(self._run_batches())
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self.waiting.append((job, result))
        return await result

    async def _run_batches(self) -> None:
        while self.waiting:
            if time.monotonic() < self.busy_until and len(self.waiting) < WORTH_WAITING_FOR:
                await asyncio.sleep(self.began_at + self.interval - time.monotonic())
            batch, self.began_at = self.waiting[:LARGEST], time.monotonic()
            try:
                results = await in_database(self.work, [job for job, _ in batch])
                for (_, future), result in zip(batch, results, strict=True):
                    if not future.done():
                        future.set_result(result)
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            if len(self.waiting) > 2:
                self.busy_until = time.monotonic() + BUSY_FOR
            del self.waiting[: len(batch)]
