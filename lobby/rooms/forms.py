"""The forms that make a room, change its settings, and start a match in it."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import AS_TYPED, LooseChoiceField, NumberChoiceField
from games.engine.bots import LEVEL_NAMES
from games.rules import GAMES, in_pairs, options_of, preset_of
from lobby.challenges.forms import MOST_SEATS, ClockField, TermsForm
from lobby.models import FamilyRules, Resident, Room

from .selectors import Person

DEFAULT_LEVEL = "casual"


def as_fields(room: Room, family_rules: Sequence[FamilyRules]) -> dict[str, Any]:
    """Returns the data for a TermsForm that gives the room's usual game."""
    rules = room.rules
    own = next((each for each in family_rules if each.rules_name == room.rules_name and each.are(rules)), None)
    preset = own.as_preset if own else preset_of(rules) or "standard"
    usual = {option: values[0] for option, values in rules.house_rules.items()}
    usual |= own.options if own else rules.presets[preset]
    changed = {f"{rules.name}-{option}": value for option, value in options_of(rules).items() if value != usual[option]}
    return {"game": rules.name, f"{rules.name}-preset": preset, **changed}


class TitleField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, **options)

    def to_python(self, value: Any) -> str:
        text = names.one_line(super().to_python(value) or "", names.NO_BREAK)
        return text if names.key_of(text) else ""


class CallField(forms.CharField):
    """An address as people paste it: perhaps with no https:// in front."""

    REFUSAL = _("The link must begin with https://. Copy it from your video call app.")

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=500, widget=forms.TextInput({"inputmode": "url", **AS_TYPED}), **options)

    def to_python(self, value: Any) -> str:
        text = names.one_line(super().to_python(value) or "")
        scheme, has_scheme, rest = text.partition("://")
        return text and (f"{scheme.lower()}://{rest}" if has_scheme else f"https://{text}")

    def validate(self, value: str) -> None:
        if value:
            URLValidator(["https"], message=self.REFUSAL)(value)
            # https://meet.example@elsewhere.example leads elsewhere.
            if urlsplit(value).username is not None:
                raise forms.ValidationError(self.REFUSAL)


class NewRoomForm(TermsForm):
    name = TitleField(label=_("Name of the room"), error_messages={"required": _("Please give the room a name.")})

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(None if data is None else {"game": next(iter(GAMES)), **data.dict()}, **options)


class RoomForm(TermsForm):
    name = NewRoomForm.declared_fields["name"]
    call_url = CallField(
        label=_("Video call (optional)"),
        help_text=_("The link to your family’s call. Everyone in the room gets a button for it."),
        required=False,
    )

    clock = ClockField()

    def __init__(self, me: Resident, data: Any) -> None:
        self.room = room = me.room
        own = FamilyRules.offered_to(me.user, room)
        initial = {"name": room.name, "call_url": room.call_url, "clock": room.clock}
        super().__init__(data, initial=initial | as_fields(room, own), family_rules=own)

    def terms(self) -> dict[str, Any]:
        clock = self.cleaned_data["clock"]
        return super().terms() | {"clock": self.initial["clock"] if clock == "" else clock}


class InRoomForm(TermsForm):
    """If only the room's usual game is posted, it is played by the room's house rules."""

    def __init__(self, me: Resident, data: Any, **initial: Any) -> None:
        self.room = room = me.room
        own = FamilyRules.offered_to(me.user, room)
        usual = as_fields(room, own)
        if data and data.get("game", "").strip().lower() == room.game and f"{room.game}-preset" not in data:
            data = data.copy()
            for field, value in usual.items():
                data.setdefault(field, value)
        super().__init__(data, initial=usual | initial, family_rules=own)


class TableForm(InRoomForm):
    people = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": _("Choose who plays with you."),
            "invalid_choice": _("These players cannot be challenged to one match."),
        },
    )
    partner = NumberChoiceField(label=_("Your partner"), required=False)
    clock = ClockField()
    computers = NumberChoiceField(
        label=_("Computer players"), choices=[(count, count) for count in range(MOST_SEATS - 1)], required=False
    )
    level = LooseChoiceField(label=_("How well should it play?"), choices=LEVEL_NAMES.items(), required=False)

    def __init__(self, me: Resident, others: Sequence[Person], data: Any, **initial: Any) -> None:
        super().__init__(me, data, clock=me.room.clock, level=DEFAULT_LEVEL, **initial)
        self.others, choices = others, [(person.pk, person.name) for person in others]
        self.fields["people"].choices = choices  # type: ignore[attr-defined]
        self.fields["partner"].choices = [("", _("Anyone")), *choices]  # type: ignore[attr-defined]

    def ticks(self) -> list[tuple[Person, bool]]:
        ticked = set(map(str, self["people"].value() or ()))
        return [(person, str(person.pk) in ticked) for person in self.others]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            partner = [data["partner"]] if data["partner"] and in_pairs(self.rules()) else []
            data["people"] = list(dict.fromkeys([*partner, *data["people"]]))
            data["level"] = data["level"] or DEFAULT_LEVEL
            data["bots"] = [data["level"]] * (data["computers"] or 0)
            if not self.is_for_several_matches:
                self.check_seats("people", players := len(data["people"]) + 1 + len(data["bots"]))
                self.table_size("people", players)
        return data

    @property
    def is_for_several_matches(self) -> bool:
        return len(self.cleaned_data["people"]) >= MOST_SEATS

    def terms(self) -> dict[str, Any]:
        clock = self.cleaned_data["clock"]
        return super().terms() | {"clock": self.room.clock if clock == "" else clock}
