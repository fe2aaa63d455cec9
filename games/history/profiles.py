"""A player's figures, and the filter on their matches. Each is read from an index of Seat."""

from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import AS_TYPED, LooseChoiceField
from accounts.models import User
from games.boards import standard_boards
from games.models import Seat
from games.selectors import COUNTED

MOST_RIVALS = 8


class Streaks(NamedTuple):
    now: int
    best: int


def streaks(player: User) -> Streaks:
    """Wins in a row."""
    results = (
        Seat.objects.filter(user=player, finished__isnull=False).order_by("-finished").values_list("result", flat=True)
    )
    runs = [sum(result == "won" for result in run) for _, run in groupby(filter(set(COUNTED).__contains__, results))]
    return Streaks(runs[0] if runs else 0, max(runs, default=0))


def head_to_head(player: User, viewer: User | None) -> list[tuple[User, dict[str, int]]]:
    """In matches for two. Whom someone plays is private, so others see only their own record against them."""
    if viewer is None:
        return []
    seats = Seat.objects.filter(user=player).filter(
        **{"rival__isnull": False} if viewer == player else {"rival": viewer}
    )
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
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def clean_opponent(self) -> User | None:
        name = self.cleaned_data["opponent"].lstrip("@")
        user = User.objects.named(name).first() if name else None
        if name and user is None:
            raise forms.ValidationError(_("Nobody here is called “%(name)s”."), params={"name": name})
        return user

    def clean(self) -> dict[str, Any]:
        for field in ("since", "until"):
            if (day := self.cleaned_data.get(field)) and not 1900 < day.year < 9000:
                self.add_error(field, _("Please check the year."))
        return self.cleaned_data

    def apply(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """Days are the viewer's, and both ends count."""
        if not self.is_valid():
            return seats.none()
        data = self.cleaned_data
        seats = seats.filter(**{field: data[field] for field in ("game", "result") if data[field]})
        if data["opponent"]:
            others = Seat.objects.filter(match=OuterRef("match"), user=data["opponent"]).exclude(
                number=OuterRef("number")
            )
            seats = seats.filter(Exists(others))
        if data["since"]:
            seats = seats.filter(finished__gte=_start_of(data["since"]))
        if data["until"]:
            seats = seats.filter(finished__lt=_start_of(data["until"] + timedelta(days=1)))
        return seats
