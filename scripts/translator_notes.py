"""Puts a comment for translators beside each message, from locale/notes.toml and locale/glossary.md.

The notes are not in the source, because most apply to a whole file, or to every use of a word or a named part.
"""

import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import polib

LOCALE = Path(__file__).parents[1] / "locale"
PART = re.compile(r"(?:%\(|\{)(\w+)(?:\)[sd]|\})")


class Term(NamedTuple):
    word: str
    meaning: str
    retired: list[str]


@cache
def notes() -> dict[str, Any]:
    return tomllib.loads((LOCALE / "notes.toml").read_text(encoding="utf-8"))


@cache
def glossary() -> list[Term]:
    lines = (LOCALE / "glossary.md").read_text(encoding="utf-8").splitlines()
    _heading, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| "))
    return [Term(word, meaning, retired.split(", ") if retired else []) for word, meaning, retired in rows]


def has_word(text: str, word: str) -> bool:
    """In any letter case, and also with an ending such as -s or -ed. The names of parts do not count."""
    return bool(re.search(rf"\b{re.escape(word)}(s|es|ed|led)?\b", PART.sub("", text), re.IGNORECASE))


def notes_for(message: str, files: list[str]) -> Iterator[str]:
    """Raises KeyError for a named part that notes.toml does not describe."""
    where = notes()["where"]
    yield from dict.fromkeys(next(where[each] for each in where if fnmatch(file, each)) for file in files)
    if message in notes()["messages"]:
        yield notes()["messages"][message]
    for part in dict.fromkeys(PART.findall(message)):
        yield f"{part} = {notes()['parts'][part]}"
    yield from (f"“{term.word}”: {term.meaning}" for term in glossary() if has_word(message, term.word))


def add_notes(file: Path) -> None:
    """Call it after makemessages, which leaves only the `Translators:` comments of the source."""
    catalogue = polib.pofile(str(file), wrapwidth=0)
    for entry in catalogue:
        from_source = [entry.comment] if entry.comment else []
        entry.comment = "\n".join([*from_source, *notes_for(entry.msgid, [name for name, _ in entry.occurrences])])
    catalogue.save()
