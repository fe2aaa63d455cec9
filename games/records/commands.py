"""The `thinnai` commands that read records. They need no database and no settings."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from games.rules import describe

from .record import BadRecord, Record
from .replaying import final_position
from .stream import read_records
from .verifying import unchecked, verify

Answer = Callable[[Record], dict[str, Any]]


def replay_command(arguments: list[str]) -> int:
    """Print the position after each record's last action."""
    file = file_parser("replay", replay_command.__doc__).parse_args(arguments).file
    return answer_each(file, lambda record: describe(record.rules, final_position(record)))


def verify_command(arguments: list[str]) -> int:
    """Check each record's throws against its seed and commitment."""
    file = file_parser("verify", verify_command.__doc__).parse_args(arguments).file
    return answer_each(file, _verdict)


def _verdict(record: Record) -> dict[str, Any]:
    verdict = {"verified": True, "throws": verify(record)}
    return verdict | {"unchecked": given} if (given := unchecked(record)) else verdict


def file_parser(command: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"thinnai {command}", description=description)
    parser.add_argument("file", metavar="FILE", help="one record, JSON Lines, or - for standard input")
    return parser


def answer_each(file: str, answer: Answer) -> int:
    """Print one line for each record, and return the exit status."""
    status = 0
    try:
        for record in _records_in(file):
            try:
                if isinstance(record, BadRecord):
                    raise record
                line = answer(record)
            except BadRecord as error:
                line, status = {"error": str(error)}, 1
            print(json.dumps(line), flush=True)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"thinnai: cannot write the answer: {error.strerror}", file=sys.stderr)
        # Python would try the write again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _records_in(file: str) -> Iterator[Record | BadRecord]:
    try:
        with open(0 if file == "-" else file, "rb") as source:
            yield from read_records(source)
    except OSError as error:
        only_in_english = f"cannot read {file}: {error.strerror}"
        yield BadRecord(only_in_english)
