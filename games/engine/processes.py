"""Child processes that think, and the lines in which questions wait for them."""

import itertools
import multiprocessing
import threading
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from . import child

BOT, PLAYER, ONLOOKER = range(3)
"""Ranks. The lowest goes first."""
MOST_WAITING = 8
"""For one asker."""


class Question(NamedTuple):
    rank: int
    round: int
    """Everybody's first question comes before anybody's second."""
    number: int
    asker: str
    call: tuple[Any, ...]
    answer: Future[Any]


class EngineProcess:
    """One child, started when it is first needed, and again if it dies or takes longer than `seconds`."""

    def __init__(self, seconds: float = 60, niceness: int = 0) -> None:
        self.seconds, self.niceness = seconds, niceness
        self._waiting: list[Question] = []
        self._asked: Counter[str] = Counter()
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._is_working = False
        self._child: Any = None
        self._line: Any = None

    def ask(self, name: str, *arguments: Any, asker: str = "", rank: int = BOT) -> Future[Any]:
        """`name` is a module of games.analysis and a function in it, like "bots.choose".

        The answer is a TimeoutError if the asker has too many waiting, or the child could not give one.
        """
        answer = Future[Any]()
        with self._lock:
            if asker and sum(each.asker == asker for each in self._waiting) >= MOST_WAITING:
                answer.set_exception(TimeoutError())
                return answer
            self._asked[asker] += 1
            call = (name, *arguments)
            self._waiting.append(Question(rank, self._asked[asker], next(self._numbers), asker, call, answer))
            if not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work_through, name="thinker", daemon=True).start()
        return answer

    def _next(self) -> Question | None:
        with self._lock:
            self._asked = Counter({each.asker: self._asked[each.asker] for each in self._waiting})
            self._is_working = bool(self._waiting)
            if question := min(self._waiting, default=None):
                self._waiting.remove(question)
            return question

    def _work_through(self) -> None:
        while question := self._next():
            if question.answer.set_running_or_notify_cancel():
                try:
                    question.answer.set_result(self._answer(question.call))
                except Exception as error:
                    question.answer.set_exception(error)

    def _answer(self, call: tuple[Any, ...]) -> Any:
        """A child that was killed, before the question or during it, is replaced once."""
        for _ in range(2):
            is_late = False
            with suppress(EOFError, OSError):
                line = self._line or self._start()
                line.send(call)
                if not (is_late := not line.poll(self.seconds)):
                    result, error = line.recv()
                    break
            self._end()
            if is_late or _stopped.is_set():
                raise TimeoutError(f"{call[0]} took more than {self.seconds} s")
        else:
            raise TimeoutError(f"{call[0]} was killed twice")
        if error:
            raise error
        return result

    def _start(self) -> Any:
        context = multiprocessing.get_context("spawn")
        line, far_end = context.Pipe()
        process = context.Process(target=child.answer_each, args=[far_end, self.niceness], daemon=True)
        with far_end:
            process.start()
        self._child, self._line = process, line
        return line

    def _end(self) -> None:
        if self._child:
            self._child.kill()
            self._child.join()
            self._line.close()
        self._child = self._line = None


_stopped = threading.Event()
# Apart, so that a bot or a hint never waits for a long solve, nor an ordinary report for that of a huge record.
for_bots, for_odds, for_reviews = EngineProcess(10), EngineProcess(60), EngineProcess(150, niceness=5)
for_long_reviews = EngineProcess(900, niceness=11)


def stop_all() -> None:
    """Whatever they were thinking about is still due in the database."""
    _stopped.set()
    for process in multiprocessing.active_children():
        process.kill()
