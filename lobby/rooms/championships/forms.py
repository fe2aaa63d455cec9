"""The form that sets up a championship."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import LooseChoiceField, NumberChoiceField
from accounts.i18n.formats import date_and_time
from games.models import Clock
from lobby.challenges.forms import ClockField
from lobby.models import Championship, Resident
from lobby.rooms.forms import InRoomForm, TitleField


class ChampionshipForm(InRoomForm):
    name = TitleField(label=_("Its name (optional)"), required=False)
    system = LooseChoiceField(label=_("How is it played?"), choices=Championship.System.choices)
    clock = ClockField(help_text=_("With seconds or minutes, a match starts when its players say that they are ready."))
    wait = NumberChoiceField(
        label=_("How long should we wait for a player?"),
        help_text=_("A player who is not ready by then loses. A player who gets no notifications has more time."),
        choices=Championship.Wait.choices,
        required=False,
    )

    evening = NumberChoiceField(label=_("When does it start?"), required=False)

    def __init__(self, me: Resident, data: Any, **initial: Any) -> None:
        super().__init__(me, data, **initial)
        coming = [(each.pk, date_and_time(each.starts)) for each in me.room.evenings.filter(starts__gt=timezone.now())]
        self.fields["evening"].choices = [("", _("When I start it")), *coming]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors and self.cleaned_data["system"] == Championship.System.HEATS and self.rules().has_choices:
            self.add_error("system", _("Only Goose can be played in groups."))
        return self.cleaned_data

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        return super().terms() | {
            "name": data["name"],
            "system": data["system"],
            "clock": data["clock"] or Clock.NONE,
            "wait": data["wait"] or Championship.Wait.WEEK,
            "evening_id": data["evening"] or None,
        }
