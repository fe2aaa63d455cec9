"""Batches concurrent calls into one transaction."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from .database import in_database
from .hub import hub

Job = TypeVar("Job")
Result = TypeVar("Result")
LARGEST = 32


class Batches(Generic[Job, Result]):
    """Calls `work` on a database thread, with a list of jobs.

    A job that comes alone runs at once. Jobs that come while a batch runs form the next one. Unless that is full, it
    first waits `gathering` seconds for more.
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
            if 0 < len(self.waiting) < LARGEST:
                await asyncio.sleep(self.gathering)
