"""Results to share, each as a picture and a line of text. They hold only names and numbers: no chat, and no link."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.i18n.formats import listed
from games.boards import board_for
from lobby.models import Room
from lobby.rooms.championships.bracket import Bracket

from .scorebook import Tally

MOST_ROWS, MOST_NAMED = 10, 3
"""In the picture, and in the text."""


class Row(NamedTuple):
    rank: int
    name: str
    result: str = ""

    @property
    def medal(self) -> str:
        """The colour behind the rank: gold, silver, bronze, or a plain one."""
        return {1: "#ffc44d", 2: "#d5d5d5", 3: "#e2a977"}.get(self.rank, "#f1e5ce")


class Poster(NamedTuple):
    title: str
    subtitle: str
    rows: Sequence[Row]
    text: str
    picture_url: str


def of_evening(room: Room, tally: Tally) -> Poster | None:
    text = _("Our game evening in “%(room)s”: %(results)s.")
    return _of_tally(room, tally, _("Our game evening"), text, "evening_picture")


def of_score_book(room: Room, tally: Tally) -> Poster | None:
    return _of_tally(room, tally, _("Score book"), _("The score book of “%(room)s”: %(results)s."), "scores_picture")


def _of_tally(room: Room, tally: Tally, title: str, text: str, route: str) -> Poster | None:
    wins, rows = [line.won for line in tally.lines], []
    for line in tally.lines[:MOST_ROWS]:
        result = ngettext("%(count)d win", "%(count)d wins", line.won) % {"count": line.won}
        rows.append(Row(wins.index(line.won) + 1, str(line.resident), result))
    # All who share the first rank are named.
    named = [row for number, row in enumerate(rows) if number < MOST_NAMED or row.rank == 1]
    text %= {"room": room.name, "results": listed(f"{row.name} ({row.result})" for row in named)}
    return Poster(title, room.name, rows, text, reverse(route, args=[room.token])) if rows else None


def of_podium(field: Bracket) -> Poster | None:
    championship = field.championship
    if not (rows := [Row(rank, str(entry)) for rank, entry in field.podium()]):
        return None
    room, game = championship.room, board_for(championship.rules).title
    values = {"game": game, "room": room.name, "names": rows[0].name}
    text = _("The cup of the %(game)s championship in “%(room)s” goes to %(names)s!") % values
    url = reverse("podium_picture", args=[room.token, championship.pk])
    return Poster(str(championship), f"{room.name} · {game}", rows, text, url)
