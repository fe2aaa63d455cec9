"""The code that runs in an engine process. That process does not load Django, and its parent does not load NumPy."""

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
        # A lower priority than the server's, but not so low that a busy server starves its bots.
        os.nice(8 + niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def main(pipe: Any, niceness: int) -> None:
    """Runs each call that arrives on the pipe, and sends back (result, None) or (None, exception)."""
    _set_up(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            request = pipe.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = call(*request), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def call(name: str, *arguments: Any) -> Any:
    module, function = name.rsplit(".", 1)
    result = getattr(import_module(f"games.analysis.{module}"), function)(*arguments)
    return result._asdict() if hasattr(result, "_asdict") else result
