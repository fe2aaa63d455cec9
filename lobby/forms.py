from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes, names
from accounts.forms import AS_TYPED, LooseChoiceField, NicknameField
from accounts.models import Kind, User
from games.boards import standard_boards
from games.history.ratings import can_be_rated
from games.models import Clock
from games.rules import GAMES, AnyRules, options_of, rules_for
from games.thinking.bots import LEVEL_NAMES

MOST_SEATS = max(rules.seats[-1] for rules in GAMES.values())
MOST_NAMES = 10


@cache
def _rule_fields() -> dict[str, forms.Field]:
    """No form changes these, so all share them."""
    boards = standard_boards()
    games = [(game, board.title) for game, board in boards.items()]
    fields: dict[str, forms.Field] = {
        "game": LooseChoiceField(label=_("Game"), choices=games, error_messages={"required": _("Choose a game.")})
    }
    for game, board in boards.items():
        fields[f"{game}-preset"] = LooseChoiceField(
            label=_("Rules"), choices=list(board.presets.items()), required=False
        )
        for option, rule in board.house_rules.items():
            choices = [("", _("as in the preset")), *rule.values.items()]
            fields[f"{game}-{option}"] = LooseChoiceField(label=rule.label, choices=choices, required=False)
    return fields


class TermsForm(forms.Form):
    """A game and its house rules. Each game has fields of its own, named like `goose-preset`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.boards = standard_boards()
        self.fields |= _rule_fields()

    def games(self) -> list[dict[str, Any]]:
        """For the template: each game with its presets and house rules."""
        chosen = str(self["game"].value() or next(iter(GAMES))).strip().lower()
        return [
            {
                "name": game,
                "board": board,
                "is_chosen": game == chosen,
                "preset": self[f"{game}-preset"],
                "presets": [
                    (name, label, type(board)(rules_for(game, board.rules.presets[name])).differences())
                    for name, label in board.presets.items()
                ],
                "options": (options := [self[f"{game}-{option}"] for option in board.house_rules]),
                "has_house_rules": any(field.value() for field in options),
            }
            for game, board in self.boards.items()
        ]

    def rules(self) -> AnyRules:
        data, game = self.cleaned_data, self.cleaned_data["game"]
        options = dict(GAMES[game].presets[data.get(f"{game}-preset") or "standard"])
        options |= {option: value for option in GAMES[game].house_rules if (value := data.get(f"{game}-{option}"))}
        return rules_for(game, options)

    def terms(self) -> dict[str, Any]:
        rules = self.rules()
        return {"game": rules.name, "edition": rules.edition, "options": options_of(rules)}

    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])

    def check_seats(self, field: str | None, players: int) -> None:
        if "game" in self.cleaned_data and players > (most := GAMES[self.cleaned_data["game"]].seats[-1]):
            message = gettext("%(game)s seats at most %(most)d players, and that makes %(players)d.")
            title = self.boards[self.cleaned_data["game"]].title
            self.add_error(field, message % {"game": title, "most": most, "players": players})


class ChallengeForm(TermsForm):
    opponents = forms.CharField(
        label=_("Who do you want to play?"),
        help_text=_("Their names, with commas or spaces between. Leave it empty to get a link to send."),
        required=False,
        max_length=300,
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off"}),
    )
    players = forms.TypedChoiceField(
        label=_("Players in all"),
        help_text=_("Seats that you name nobody for go to whoever opens your link."),
        choices=[
            ("", _("As many as I named, or two")),
            *((count, count) for count in range(2, MOST_SEATS + 1)),
        ],
        coerce=int,
        required=False,
    )
    clock = forms.TypedChoiceField(
        label=_("Time"),
        help_text=_("On a clock of seconds or minutes, two missed turns in a row are played for you. The third loses."),
        choices=Clock.choices,
        coerce=int,
        required=False,
    )
    is_public = forms.BooleanField(
        label=_("Public"),
        help_text=_("Anyone can take a free seat, watch the match and find it in your history."),
        required=False,
    )
    is_rated = forms.BooleanField(
        label=_("Rated"), help_text=_("For Standard Barakatta between two members."), required=False
    )
    nonce = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput)

    def __init__(self, host: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host = host

    def terms(self) -> dict[str, Any]:
        return super().terms() | {
            "clock": self.cleaned_data["clock"] or 0,
            "is_public": self.cleaned_data["is_public"],
            "is_rated": self.cleaned_data["is_rated"],
        }

    def clean_opponents(self) -> list[User]:
        typed = {names.twin_key_of(name): name for name in names.split(self.cleaned_data["opponents"])}
        if len(typed) > MOST_NAMES:
            raise forms.ValidationError(_("That is far more names than a table has seats."))
        found = {
            key: user
            for key, name in typed.items()
            for user in User.objects.named(name).filter(kind=Kind.MEMBER, is_active=True)
        }
        if self.host in found.values():
            raise forms.ValidationError(_("That is your own name. Name a friend, or leave it empty to get a link."))
        if unknown := [name for key, name in typed.items() if key not in found]:
            message = ngettext(
                "Nobody here is called %(names)s. Check the spelling, or leave it empty to get a link.",
                "Nobody here has these names: %(names)s. Check the spelling, or leave it empty for a link.",
                len(unknown),
            )
            raise forms.ValidationError(message, params={"names": ", ".join(f"“{name}”" for name in unknown)})
        return list(dict.fromkeys(found.values()))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        named = 1 + len(data.get("opponents", ()))
        self.check_seats("opponents", named)
        # The form hides this field for a game of two, so what it holds then is no choice of the user's.
        most = GAMES[data["game"]].seats[-1] if "game" in data else MOST_SEATS
        data["players"] = max(named, 2, min(data.get("players") or 0, most))
        if data.get("is_rated") and not self.errors and not (self.host.is_member and can_be_rated(self.rules())):
            self.add_error("is_rated", _("Only Standard Barakatta between two members can be rated."))
        return data


class OneDeviceForm(TermsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(MOST_SEATS):
            label = gettext("Player %d") if seat < 2 else gettext("Player %d (optional)")
            self.fields[f"name{seat}"] = NicknameField(label=label % (seat + 1), required=seat < 2)

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(MOST_SEATS)]

    @property
    def names(self) -> list[str]:
        return [name for seat in range(MOST_SEATS) if (name := self.cleaned_data.get(f"name{seat}"))]

    def clean(self) -> dict[str, Any]:
        self.check_seats(None, len(self.names))
        if lookalikes.told_apart(self.names) != self.names:
            self.add_error(None, _("Give each player a name of their own."))
        return self.cleaned_data


class ComputerForm(TermsForm):
    level = LooseChoiceField(label=_("How well should it play?"), choices=LEVEL_NAMES.items(), required=False)
    players = forms.TypedChoiceField(
        label=_("Players in all"),
        choices=[(count, count) for count in range(2, MOST_SEATS + 1)],
        coerce=int,
        required=False,
    )
