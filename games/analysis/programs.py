"""Runs a user's own bot. It is sent a record on one line, and answers on one line, as `thinnai hint -` does."""

import json
import os
import shlex
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

from games.records import Record
from games.rules import IllegalAction, describe
from games.rules.actions import normalise
from games.rules.errors import quoted

TO_START = 5
"""Extra seconds for the first answer."""
LONGEST_ANSWER = 10_000


class ProgramFailed(Exception):
    """The message says what the program did."""


class Program:
    """A running bot. It is started once, and it writes its errors to our standard error."""

    def __init__(self, command: str, seconds: float) -> None:
        self.seconds, self.spare = seconds, TO_START
        try:
            words = shlex.split(command) or [""]
            self.process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise ProgramFailed(f"could not be started: {getattr(error, 'strerror', None) or error}") from None
        self.waiter = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Ends the program, and every process that it started."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL) if hasattr(os, "killpg") else self.process.kill()
        self.process.wait()
        self.waiter.shutdown(wait=False)

    def _exchange(self, question: dict[str, Any]) -> bytes:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError):
            self.process.stdin.write(json.dumps(question).encode() + b"\n")
            self.process.stdin.flush()
        return self.process.stdout.readline(LONGEST_ANSWER)

    def choose(self, record: Record, position: Any) -> str:
        """Asks for an action. The question includes the position, so that a bot need not know the rules."""
        question = {**record.as_json(), "position": describe(record.rules, position)}
        try:
            line = self.waiter.submit(self._exchange, question).result(self.seconds + self.spare)
        except TimeoutError:
            raise ProgramFailed(
                f"gave no answer within {self.seconds:g} s. It must print one line for each that it reads, and flush it"
            ) from None
        self.spare = 0
        if not line:
            raise ProgramFailed(self._why_silent())
        return _action_in(line, record.rules.legal(position))

    def _why_silent(self) -> str:
        try:
            status = self.process.wait(self.seconds)
        except subprocess.TimeoutExpired:
            return "closed its output without answering"
        return f"was killed by signal {-status}" if status < 0 else f"ended with status {status}, without answering"


def _action_in(line: bytes, legal: tuple[str, ...]) -> str:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    if not (isinstance(answer, dict) and isinstance(answer.get("action"), str)):
        said = quoted(line.decode(errors="replace").strip())
        raise ProgramFailed(f'answered {said}, where one line such as {{"action": "{legal[0]}"}} was wanted')
    with suppress(IllegalAction):
        if (action := normalise(answer["action"])) in legal:
            return action
    raise ProgramFailed(f"answered {quoted(answer['action'])}, which is illegal. It could choose: {', '.join(legal)}")
