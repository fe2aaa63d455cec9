"""Names that a reader could take for one another, by the skeletons of Unicode's TR39."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from confusable_homoglyphs.confusables import is_confusable

from . import key_of


def _homoglyphs(letters: str) -> list[str]:
    found = is_confusable(letters) if len(letters) == 1 else None
    return [each["c"].strip("\u200e") for each in found[0]["homoglyphs"]] if found else []


@lru_cache(maxsize=4096)
def _prototype(letter: str) -> str:
    """Returns the letter that TR39 maps this one to.

    The library lists a prototype with all letters that map to it, and each of those with the prototype alone.
    """
    others = _homoglyphs(letter)
    if len(others) != 1:
        return letter
    return min(letter, others[0]) if len(_homoglyphs(others[0])) == 1 else others[0]


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", "".join(map(_prototype, unicodedata.normalize("NFD", text))))


def looks_of(name: str) -> tuple[str, str]:
    """Returns two skeletons: of the name in lower case, and as typed.

    "Ian" looks like "ian" by the first, and like "lan" by the second.
    """
    return _skeleton(key_of(name)), _skeleton(key_of(_skeleton(name)))


def told_apart(names: Sequence[str], rank: Callable[[int], Any] = int) -> list[str]:
    """Returns the names, with a number added to each that looks like another. The lowest `rank` keeps its name."""
    result, taken, clashing = list(names), set[str](), []
    for index in sorted(range(len(names)), key=rank):
        if taken.intersection(looks_of(names[index])):
            clashing.append(index)
        taken.update(looks_of(names[index]))
    for index in clashing:
        numbered = (f"{names[index]} {number}" for number in count(2))
        result[index] = next(name for name in numbered if taken.isdisjoint(looks_of(name)))
        taken.update(looks_of(result[index]))
    return result
