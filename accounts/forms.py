import zoneinfo
from functools import cache
from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import names
from .models import NAME_TAKEN, User

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


def relabel(field: forms.Field, label: Any, help_text: Any = "", **attrs: Any) -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs.update(attrs)


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        relabel(self.fields["login"], _("Name"), **AS_TYPED)
        relabel(self.fields["password"], _("Password"))


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hint = _("Friends challenge you by this name. Any script will do, without spaces.")
        relabel(self.fields["username"], _("Name"), hint, maxlength=names.LONGEST, **AS_TYPED)
        relabel(self.fields["password1"], _("Password"), _("At least 8 characters."))
        relabel(self.fields["email"], _("Email (optional)"), _("It lets you reset a forgotten password."))
        self.order_fields(["username", "password1", "email"])

    def try_save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:
            raise forms.ValidationError({"username": NAME_TAKEN}) from None


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def time_zone_choices() -> list[tuple[str, Any]]:
    return [
        ("", _("The same as this device")),
        *((zone, zone.replace("_", " ")) for zone in sorted(time_zones())),
    ]


class PaceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["auto_move", "auto_throw", "sound", "speed"]

    def save(self, commit: bool = True) -> Any:
        # The rest of the row may have changed since it was read.
        self.instance.save(update_fields=list(self.fields))
        return self.instance


class PreferencesForm(PaceForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, required=False)

    class Meta(PaceForm.Meta):
        fields = [*PaceForm.Meta.fields, "time_zone"]
