"""A player's statistics, and the filter for their list of matches. Each query uses an index of Seat."""

import re
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from functools import reduce
from itertools import groupby
from operator import or_
from typing import Any, NamedTuple

from django import forms
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names
from accounts.forms import AS_TYPED, DayField, LooseChoiceField
from accounts.models import User
from games.boards import standard_boards
from games.default_names import name_for
from games.models import Seat
from games.selectors import COUNTED

MOST_RIVALS = 8
NAME_SUFFIX = re.compile(r" (\d+|\([^()]+\))$")
"""Matches the suffix of "Paati 2" or "Crow (expert)"."""


class Streaks(NamedTuple):
    now: int
    best: int


def streaks(player: User) -> Streaks:
    """Returns the player's current and longest runs of wins."""
    results = (
        Seat.objects.filter(user=player, finished__isnull=False).order_by("-finished").values_list("result", flat=True)
    )
    runs = [sum(result == "won" for result in run) for _, run in groupby(filter(set(COUNTED).__contains__, results))]
    return Streaks(runs[0] if runs else 0, max(runs, default=0))


def head_to_head(player: User, viewer: User | None) -> list[tuple[User, dict[str, int]]]:
    """Returns the player's results against each rival, in matches for two.

    Whom someone plays is private, so another viewer gets only the results against that viewer.
    """
    if viewer is None:
        return []
    seats = Seat.objects.filter(Q(rival__isnull=False) if viewer == player else Q(rival=viewer), user=player)
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for rival, result, count in seats.order_by().values_list("rival", "result").annotate(count=Count("*")):
        records[rival][result] = count
    most = sorted(records, key=lambda rival: -records[rival].total())[:MOST_RIVALS]
    rivals = User.objects.in_bulk(most)
    return [(rivals[rival], dict(records[rival])) for rival in most]


def _games() -> list[tuple[str, Any]]:
    return [("", _("Any")), *((game, board.title) for game, board in standard_boards().items())]


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())


class HistoryFilter(forms.Form):
    game = LooseChoiceField(label=_("Game"), choices=_games, required=False)
    opponent = forms.CharField(label=_("Opponent"), max_length=150, required=False, widget=forms.TextInput(AS_TYPED))
    result = LooseChoiceField(
        label=_("Result"),
        choices=[("", _("Any")), *((result.value, result.label) for result in COUNTED)],
        required=False,
    )
    since = DayField(label=pgettext_lazy("date", "From"), required=False)
    until = DayField(label=pgettext_lazy("date", "To"), required=False)

    opponents_name = ""

    def clean_opponent(self) -> User | None:
        """Returns the member with that name, or None.

        `apply` also finds guests, bots and people who shared a device.
        """
        self.opponents_name = names.one_line(self.cleaned_data["opponent"]).lstrip("@")
        return User.objects.named(self.opponents_name).first() if self.opponents_name else None

    def clean(self) -> dict[str, Any]:
        for field in ("since", "until"):
            if (day := self.cleaned_data.get(field)) and not 1900 < day.year < 9000:
                self.add_error(field, _("Please check the year."))
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The “To” date is before the “From” date."))
        return self.cleaned_data

    def _against(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """Filters by opponent.

        Names are compared in Python, because the database cannot match two spellings of a name.
        """
        name, user = self.opponents_name, self.cleaned_data["opponent"]
        met = Seat.objects.filter(match__in=seats.values("match")).order_by()

        def fits(other: str) -> bool:
            return names.key_of(name) in map(names.key_of, (other, NAME_SUFFIX.sub("", other)))

        stored = list(met.values_list("name", flat=True).distinct())
        kinds = met.filter(name="").values("game", "number", "bot", "is_guest").distinct() if "" in stored else ()
        conditions = [Q(name=each) for each in stored if each and fits(each)]
        conditions += [Q(name="", **kind) for kind in kinds if fits(name_for(**kind))]
        conditions += [Q(user=user)] if user else []
        if not conditions:
            self.add_error("opponent", _("Nobody here is called “%(name)s”.") % {"name": name})
        is_them = reduce(or_, conditions, Q(pk__in=[]))
        others = Seat.objects.filter(is_them, match=OuterRef("match")).exclude(number=OuterRef("number"))
        return seats.filter(Exists(others))

    def apply(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """Returns the seats that pass the filter. Dates are in the viewer's time zone, and both ends are included."""
        if not self.is_valid():
            return seats.none()
        data = self.cleaned_data
        if self.opponents_name:
            seats = self._against(seats)
        seats = seats.filter(**{field: data[field] for field in ("game", "result") if data[field]})
        if data["since"]:
            seats = seats.filter(finished__gte=_start_of(data["since"]))
        if data["until"]:
            seats = seats.filter(finished__lt=_start_of(data["until"] + timedelta(days=1)))
        return seats
