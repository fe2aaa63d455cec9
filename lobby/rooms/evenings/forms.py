"""The form that proposes an evening."""

from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import DayField, time_zone_choices
from accounts.i18n.formats import plain_digits
from lobby.models import Evening

FURTHEST = timedelta(days=366)


class TimeField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")

    def to_python(self, value: Any) -> Any:
        return super().to_python(plain_digits(value).replace(".", ":") if isinstance(value, str) else value)


class EveningForm(forms.Form):
    day = DayField(label=_("Day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    time = TimeField(label=_("Time"), error_messages={"invalid": _("Type a time such as 19:30.")})
    zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, required=False)
    is_weekly = forms.BooleanField(label=_("Every week"), required=False)

    def clean(self) -> dict[str, Any]:
        data, now = self.cleaned_data, timezone.now()
        if self.errors:
            return data
        if abs(data["day"] - now.date()) > FURTHEST:
            raise forms.ValidationError(_("Choose a day in the next twelve months."))
        zone = data["zone"] or timezone.get_current_timezone_name()
        evening = Evening(first_day=data["day"], time=data["time"], zone=zone, is_weekly=data["is_weekly"])
        evening.starts = (local := evening.local_start()).astimezone(UTC)
        if evening.starts <= now:
            raise forms.ValidationError(_("That time has already passed."))
        if evening.starts.astimezone(local.tzinfo).time() != evening.time:
            raise forms.ValidationError(_("The clocks change on that day, so that time does not exist."))
        return data | {"evening": evening}
