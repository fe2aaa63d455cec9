"""What runs in a child. It loads no Django, and its parent loads no NumPy."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any


def _set_up(niceness: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Moves come first, but not so far that a busy server starves its bots.
        os.nice(8 + niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def answer_each(line: Any, niceness: int) -> None:
    """Each answer is a result and an exception, one of them None."""
    _set_up(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            question = line.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = call(*question), None
            except Exception as error:
                answer = None, error
            line.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def call(name: str, *arguments: Any) -> Any:
    module, function = name.split(".")
    result = getattr(import_module(f"games.analysis.{module}"), function)(*arguments)
    return result._asdict() if hasattr(result, "_asdict") else result
