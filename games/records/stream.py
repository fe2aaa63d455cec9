"""From a file's bytes to its records: one record laid out in any way, or JSON Lines."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from .reading import read_record
from .record import BadRecord, Record

MOST_BYTES = 2_000_000
DEEPEST = 32
NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++')
UNDECODED = re.compile(r"[\udc80-\udcff][^\udc80-\udcff]")
PART_OF_A_VALUE = re.compile(r"[\w.+-]*")


def read_records(source: BinaryIO) -> Iterator[Record | BadRecord]:
    """Each record, or what is wrong with it, as soon as its last line has arrived."""
    empty = True
    try:
        for text in _split(_lines(source)):
            empty = False
            try:
                yield text.record()
            except BadRecord as error:
                yield error
    except UnicodeDecodeError as error:
        yield BadRecord(
            "the file is cut short, or is not sound %(encoding)s: %(detail)s",
            encoding=error.encoding.upper(),
            detail=error.reason,
        )
        return
    if empty:
        yield BadRecord("the file is empty: it holds no record")


@dataclass
class _Text:
    """The lines of one record."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    too_deep: bool = False
    awaits_value: bool = False

    def add(self, line: str) -> None:
        # A line end counts only once another line follows it.
        self.size += len(line.rstrip("\n").encode(errors="replace")) + bool(self.lines)
        if self.size > MOST_BYTES:
            return
        self.lines.append(line)
        if content := line.rstrip():
            self.awaits_value = content.endswith((":", "[", ","))
        for bracket in NOT_BRACKETS.sub("", line):
            self.depth += 1 if bracket in "[{" else -1
            self.too_deep |= self.depth > DEEPEST

    def could_go_on(self) -> bool:
        """Whether a first line is the sound beginning of a longer record."""
        if self.too_deep or self.size > MOST_BYTES:
            return False
        line = self.lines[0].rstrip()
        try:
            json.loads(line)
        except ValueError as error:
            return isinstance(error, json.JSONDecodeError) and error.pos >= len(line)
        return False

    def is_interrupted_by(self, line: str) -> bool:
        """Whether the line begins another record, although this one is unfinished."""
        if line.rstrip() == "{":
            return self.size > MOST_BYTES or not self.awaits_value
        return line.startswith("{") and '"format"' in line

    def record(self) -> Record:
        line = self.first_line
        if self.size > MOST_BYTES:
            raise BadRecord("the record on line %(line)s is larger than the limit of 2 MB", line=line)
        if self.too_deep:
            raise BadRecord(
                "the record on line %(line)s is nested too deeply: the limit is %(most)s levels",
                line=line,
                most=DEEPEST,
            )
        text = "".join(self.lines).rstrip()
        # A record that was cut inside a letter ends in such bytes, and is said to be cut short.
        if UNDECODED.search(text):
            raise BadRecord(
                "the record on line %(line)s is not UTF-8, and may be in an older encoding such as Windows-1252: "
                "save it as UTF-8",
                line=line,
            )
        try:
            data = json.loads(text, parse_float=_number)
        except json.JSONDecodeError as error:
            at = {"line": line + error.lineno - 1, "column": error.colno}
            ran_out = self.depth > 0 and PART_OF_A_VALUE.fullmatch(text, error.pos)
            if ran_out or error.msg.startswith("Unterminated"):
                raise BadRecord(
                    "the record is cut short at line %(line)s, column %(column)s: its JSON is unfinished", **at
                ) from None
            raise BadRecord(
                "not valid JSON at line %(line)s, column %(column)s: %(detail)s",
                detail=error.msg.removesuffix(" at"),
                **at,
            ) from None
        except ValueError:
            raise BadRecord("the record on line %(line)s has a number with too many digits", line=line) from None
        return read_record(data)


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _split(lines: Iterator[str]) -> Iterator[_Text]:
    text: _Text | None = None
    one_a_line = False
    for number, line in enumerate(lines, 1):
        if text and text.is_interrupted_by(line):
            yield text
            text = None
        if text:
            text.add(line)
            one_a_line, finished = False, text.depth <= 0
        elif line.strip():
            text = _Text(number)
            text.add(line)
            # In JSON Lines a broken line is answered at once, so that a program on a pipe never waits.
            finished = text.depth <= 0 or (one_a_line and line.strip() != "{") or not text.could_go_on()
            one_a_line = finished
        else:
            continue
        if finished:
            yield text
            text = None
    if text:
        yield text


def _lines(source: BinaryIO) -> Iterator[str]:
    """Decoded lines. Of one that is past the limit, only enough is kept to show that it is."""
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    # A byte that does not decode is carried along, so that only its own record is refused.
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), errors="surrogateescape")
    try:
        while line := text.readline(MOST_BYTES + 2):
            rest = line
            while len(rest) > MOST_BYTES and not rest.endswith("\n"):
                rest = text.readline(MOST_BYTES + 2)
            # Joined files have a BOM at each join, and a non-breaking space comes with pasted text.
            yield line.lstrip("\ufeff").replace("\xa0", " ")
    finally:
        # Left attached, the wrappers would close the caller's file along with themselves.
        if not source.closed:
            text.detach()
            if buffered is not source:
                buffered.detach()
