"""The form that sets up a championship."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.forms import LooseChoiceField, NumberChoiceField
from games.models import Clock
from lobby.models import Championship
from lobby.rooms.forms import InRoomForm, TitleField


class ChampionshipForm(InRoomForm):
    name = TitleField(label=_("Its name (optional)"), required=False)
    system = LooseChoiceField(label=_("How is it played?"), choices=Championship.System.choices)
    clock = NumberChoiceField(
        label=_("Time for each turn"),
        help_text=_("With seconds or minutes, a match starts when both players say that they are ready."),
        choices=Clock.choices,
        required=False,
    )
    wait = NumberChoiceField(
        label=_("How long should we wait for a player?"),
        help_text=_("A player who is not ready by then loses. A player who gets no notifications has more time."),
        choices=Championship.Wait.choices,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors and 2 not in self.rules().table_sizes:
            self.add_error(None, _("A championship is played one against one, not in pairs."))
        return self.cleaned_data

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        more = {"clock": data["clock"] or Clock.NONE, "wait": data["wait"] or Championship.Wait.WEEK}
        return super().terms() | more | {"name": data["name"], "system": data["system"]}
