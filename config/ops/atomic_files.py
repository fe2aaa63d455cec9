"""Atomic writing of files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(file: Path) -> Iterator[BinaryIO]:
    """Yields a stream whose content replaces `file` when the block ends without an error.

    Only the owner can read the file. A process that is killed leaves a hidden file that ends in ".part".
    """
    draft = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            yield output
            output.flush()
            _sync(output.fileno())
        draft.replace(file)
    finally:
        if draft.exists():
            draft.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync does not flush the drive's own cache. Network drives do not support F_FULLFSYNC.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
