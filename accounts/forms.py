"""Forms for signing up, logging in and account settings, and fields that other apps use too."""

import zoneinfo
from functools import cache
from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import mail, names
from .i18n.formats import plain_digits
from .models import User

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
        hint = _("Friends find you by this name. You can write it in any language, without spaces.")
        relabel(self.fields["username"], _("Name"), hint, maxlength=names.LONGEST, **AS_TYPED)
        relabel(self.fields["password1"], _("Password"), _("At least 8 characters."))
        hint = _("If you forget your password, we can send you a link. You must confirm the address first.")
        relabel(self.fields["email"], _("Email (optional)"), hint if mail.has_mail_server() else "")
        self.order_fields(["username", "password1", "email"])

    def try_save(self, request: HttpRequest) -> Any:
        request.is_signing_up = True  # type: ignore[attr-defined]
        try:
            with transaction.atomic():
                User.objects.check_free(self.cleaned_data["username"])
                return super().try_save(request)
        except forms.ValidationError as error:
            raise forms.ValidationError({"username": error.messages}) from None


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """Only accounts that have confirmed the address get a link. Otherwise it may be a stranger's."""
        email: str = super().clean_email()
        confirmed = {"emailaddress__email": email.lower(), "emailaddress__verified": True}
        self.users = list(User.objects.members().filter(**confirmed).order_by("pk"))
        return email


class LooseChoiceField(forms.ChoiceField):
    """Takes a choice in any letter case or script of digits, with spaces around it."""

    def to_python(self, value: Any) -> str:
        return plain_digits(str(super().to_python(value))).strip().lower()


class NumberChoiceField(LooseChoiceField, forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=int, **options)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(plain_digits(value) if isinstance(value, str) else value)


class NicknameField(forms.CharField):
    """A one-line name in any script. It may have spaces."""

    def __init__(self, **options: Any) -> None:
        errors = {"required": _("Please type a name for the others to see.")}
        super().__init__(max_length=names.LONGEST, error_messages=errors, **options)

    def to_python(self, value: Any) -> str:
        text = names.one_line(super().to_python(value) or "")
        return text if names.key_of(text) else ""


class NicknameForm(forms.Form):
    nickname = NicknameField(label=_("What is your name?"), widget=forms.TextInput({"autocomplete": "nickname"}))


class AddPersonForm(forms.Form):
    nickname = NicknameField(label=_("Their name"), widget=forms.TextInput({"autocomplete": "off"}))
    language = LooseChoiceField(label=_("Their language"), choices=settings.LANGUAGES, required=False)


class NameForm(forms.Form):
    name = NicknameField(label=_("Name"), widget=forms.TextInput(AS_TYPED))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.user.is_member:
            names.validate_username(name := User.normalize_username(name))
            User.objects.check_free(name, self.user.pk)
        return name


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, adapter: Any, *args: Any) -> None:
        super().__init__(*args)
        self.user, self.adapter = user, adapter

    def clean_password(self) -> None:
        if not self.adapter.reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class DeleteForm(PasswordForm):
    people = LooseChoiceField(
        label=_("What happens to the other people who play on this phone?"),
        choices=[
            ("", _("Please choose")),
            ("keep", _("They stay on this phone, as guests")),
            ("delete", _("They are deleted too")),
        ],
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(user, *args)
        if not user.has_usable_password():
            del self.fields["password"]
        if not user.added_people.exists():
            del self.fields["people"]
        elif not settings.GUESTS_ALLOWED:
            people: Any = self.fields["people"]
            people.choices = [choice for choice in people.choices if choice[0] != "keep"]


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def time_zone_choices() -> list[tuple[str, Any]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]


class PaceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["auto_move", "auto_earned", "auto_throw", "show_numbers", "sound", "speed"]

    def save(self, commit: bool = True) -> Any:
        # The rest of the row may have changed since it was read.
        self.instance.save(update_fields=list(self.fields))
        return self.instance


class ReadAloudForm(PaceForm):
    class Meta(PaceForm.Meta):
        fields = ["read_aloud"]


class PreferencesForm(PaceForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [("", _("The same as this device")), *time_zone_choices()], required=False
    )

    class Meta(PaceForm.Meta):
        fields = ["auto_move", "auto_earned", "auto_throw", "show_numbers", "sound", "read_aloud", "speed", "time_zone"]
