"""The form that keeps rules under a name."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from lobby.models import Resident
from lobby.rooms.forms import TitleField

FOR_ME = "me"


class KeepForm(forms.Form):
    name = TitleField(
        label=_("A name for these rules"),
        help_text=_("For example: Paati’s rules"),
        error_messages={"required": _("Please give the rules a name.")},
    )
    keep_for = forms.ChoiceField(label=_("Keep them for"))
    is_usual = forms.BooleanField(
        label=_("Make this the room’s usual game"), help_text=_("Only the owner of a room can."), required=False
    )

    def __init__(self, user: User | None, data: Any, is_new: bool = True, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        rooms = user.residences.filter(is_in=True).select_related("room", "user").order_by("room__name") if user else ()
        self.places = {str(place.room_id): place for place in rooms}
        self.choices = [(pk, place.room.name) for pk, place in self.places.items()]
        self.choices += [(FOR_ME, str(_("Only me")))] if user and user.is_member else []
        self.fields["keep_for"].choices = self.choices  # type: ignore[attr-defined]
        if not is_new:
            del self.fields["keep_for"]
        if not (is_new and any(place.is_keeper for place in self.places.values())):
            del self.fields["is_usual"]

    @property
    def place(self) -> Resident | None:
        return self.places.get(self.cleaned_data["keep_for"])
