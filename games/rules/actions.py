"""Parses the text of an action."""

from functools import lru_cache

from .errors import IllegalAction

LEAVING = ("resign", "timeout")
LONGEST_ACTION = 200

Words = tuple[str | int, ...]


def words_of(action: str) -> Words:
    """Splits an action: "Move  3 from 0" gives ("move", 3, "from", 0)."""
    if len(action) > LONGEST_ACTION:
        raise IllegalAction("an action has at most %(most)s characters", most=LONGEST_ACTION)
    return _words_of(action)


@lru_cache(maxsize=2048)
def _words_of(action: str) -> Words:
    return tuple(int(word) if word.isdecimal() else word for word in action.lower().split())


def normalise(action: str) -> str:
    """The action in lower case with single spaces, as the log stores it."""
    return " ".join(map(str, words_of(action)))


def verb_of(action: str) -> str:
    return action.partition(" ")[0]
