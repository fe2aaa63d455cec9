"""Batches concurrent calls into one transaction."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from .database import in_database
from .hub import hub

Job = TypeVar("Job")
Result = TypeVar("Result")
LARGEST = 32
WORTH_WAITING_FOR = 8
"""A batch of this many saves nearly as much as a larger one."""


class Batches(Generic[Job, Result]):
    """Calls `work` on a database thread, with a list of jobs.

    Jobs that come while a batch runs form the next one. If the two have more than two jobs between them, the server is
    busy, and a small batch first waits `gathering` seconds for more. Otherwise no job waits for others.
    """

    def __init__(self, work: Callable[[Sequence[Job]], Sequence[Result]], gathering: float = 0) -> None:
        self.work, self.gathering = work, gathering
        self.waiting: list[tuple[Job, asyncio.Future[Result]]] = []

    async def submit(self, job: Job) -> Result:
        """Returns this job's result, or raises the exception of its batch."""
        if not self.waiting:
            hub.spawn(self._run_batches())
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self.waiting.append((job, result))
        return await result

    async def _run_batches(self) -> None:
        while batch := self.waiting[:LARGEST]:
            try:
                results = await in_database(self.work, [job for job, _ in batch])
                for (_, future), result in zip(batch, results, strict=True):
                    if not future.done():
                        future.set_result(result)
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            del self.waiting[: len(batch)]
            is_busy = len(batch) + len(self.waiting) > 2
            if is_busy and 0 < len(self.waiting) < WORTH_WAITING_FOR:
                await asyncio.sleep(self.gathering)
