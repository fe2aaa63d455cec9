"""The forms that start a match: a challenge, a game at one device, and a game against the computer."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import AS_TYPED, LooseChoiceField, NicknameField, NumberChoiceField
from accounts.i18n.formats import listed
from accounts.models import Kind, User
from accounts.names import lookalikes
from games.boards import standard_boards
from games.engine.bots import LEVEL_NAMES
from games.history.ratings import can_be_rated
from games.models import Clock
from games.rules import GAMES, AnyRules, BadOption, in_pairs, options_of, rules_for
from lobby.models import FamilyRules

MOST_SEATS = max(rules.seats[-1] for rules in GAMES.values())
MOST_NAMES = 10
PLAYER_COUNTS = [("", _("As few players as possible")), *((count, count) for count in range(2, MOST_SEATS + 1))]


@cache
def _rule_fields() -> dict[str, forms.Field]:
    """Returns the fields for presets and house rules. No form changes them, so they are built once."""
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
            choices = [*([] if option == "teams" else [("", _("as in the rules chosen above"))]), *rule.values.items()]
            fields[f"{game}-{option}"] = LooseChoiceField(label=rule.label, choices=choices, required=False)
    return fields


class ClockField(NumberChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Time for each turn"), choices=Clock.choices, required=False, **options)


class TermsForm(forms.Form):
    """A game and its house rules. Each game has fields of its own, named like `goose-preset`."""

    def __init__(self, *args: Any, family_rules: Sequence[FamilyRules] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.boards, self.family_rules = standard_boards(), family_rules
        self.fields |= _rule_fields()
        for game in {each.game for each in family_rules}:
            own = [(each.as_preset, each.rules_name) for each in family_rules if each.game == game]
            choices = [*own, *self.boards[game].presets.items()]
            self.fields[f"{game}-preset"] = LooseChoiceField(label=_("Rules"), choices=choices, required=False)

    def games(self) -> list[dict[str, Any]]:
        """For the template: each game with its presets and house rules."""
        chosen = str(self["game"].value() or next(iter(GAMES))).strip().lower()
        return [
            {
                "name": game,
                "board": board,
                "is_chosen": game == chosen,
                "preset": self[f"{game}-preset"],
                "own": [each for each in self.family_rules if each.game == game],
                "presets": board.offered(),
                "teams": self[f"{game}-teams"] if "teams" in board.house_rules else None,
                "options": (options := [self[f"{game}-{option}"] for option in board.house_rules if option != "teams"]),
                "has_house_rules": any(field.value() for field in options),
            }
            for game, board in self.boards.items()
        ]

    def clean(self) -> dict[str, Any]:
        """After an error here, `cleaned_data` has no "game"."""
        try:
            if "game" in self.cleaned_data:
                self.rules()
        except BadOption:
            message = _(
                "Two against two cannot be played with “the others play on”: when one pair wins, the other is second. "
                "Please change one of the two."
            )
            self.add_error("game", message)
        return self.cleaned_data

    def _chosen_family_rules(self) -> FamilyRules | None:
        preset = self.cleaned_data.get(f"{self.cleaned_data['game']}-preset")
        return next((each for each in self.family_rules if each.as_preset == preset), None)

    def rules(self) -> AnyRules:
        data, game, own = self.cleaned_data, self.cleaned_data["game"], self._chosen_family_rules()
        options = dict(own.options if own else GAMES[game].presets[data.get(f"{game}-preset") or "standard"])
        options |= {option: value for option in GAMES[game].house_rules if (value := data.get(f"{game}-{option}"))}
        return rules_for(game, options)

    def terms(self) -> dict[str, Any]:
        rules, own = self.rules(), self._chosen_family_rules()
        name = own.rules_name if own and own.are(rules) else ""
        return {"game": rules.name, "edition": rules.edition, "options": options_of(rules), "rules_name": name}

    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])

    def table_size(self, field: str | None, wanted: int | None, least: int = 2) -> int:
        """Returns the number of players. If `wanted` is None, it is the fewest that the rules allow."""
        sizes = self.rules().table_sizes if "game" in self.cleaned_data else range(2, MOST_SEATS + 1)
        if (players := max(wanted or sizes[0], least)) < sizes[0]:
            message = gettext("Two against two needs four players, but there are %(players)d.")
            self.add_error(field, message % {"players": players})
        return players

    def check_seats(self, field: str | None, players: int) -> None:
        if "game" in self.cleaned_data and players > (most := GAMES[self.cleaned_data["game"]].seats[-1]):
            message = gettext("%(game)s is for at most %(most)d players, but there are %(players)d.")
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
    partner = forms.CharField(
        label=_("Your partner"),
        help_text=_(
            "Type their name. If you leave it empty, your partner is the third person you named, or someone who opens"
            " your link."
        ),
        required=False,
        max_length=150,
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off"}),
    )
    players = NumberChoiceField(
        label=_("Number of players"),
        help_text=_("Anyone who opens your link can take a seat that is still free."),
        choices=PLAYER_COUNTS,
        required=False,
    )
    clock = ClockField(
        help_text=_(
            "With seconds or minutes, the site plays a turn that you miss. If you miss three in a row, you lose, or "
            "the computer plays for you."
        )
    )
    is_public = forms.BooleanField(
        label=_("Public"),
        help_text=_("Anyone can take a free seat, watch the match and find it in your history."),
        required=False,
    )
    is_rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("The result changes your rating. Only for two members, and not with your own rules or for Goose."),
        required=False,
    )
    nonce = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput)

    def __init__(self, host: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, family_rules=FamilyRules.offered_to(host), **kwargs)
        self.host = host

    def terms(self) -> dict[str, Any]:
        return super().terms() | {
            "clock": self.cleaned_data["clock"] or 0,
            "is_public": self.cleaned_data["is_public"],
            "is_rated": self.cleaned_data["is_rated"],
        }

    def clean_opponents(self) -> list[User]:
        return self._members(self.cleaned_data["opponents"])

    def clean_partner(self) -> User | None:
        if len(named := self._members(self.cleaned_data["partner"])) > 1:
            raise forms.ValidationError(_("Type the name of only one partner."))
        return next(iter(named), None)

    def _members(self, text: str) -> list[User]:
        typed = {names.twin_key_of(name): name for name in names.split(text)}
        if len(typed) > MOST_NAMES:
            raise forms.ValidationError(_("That is too many names for one match."))
        found = {
            key: user
            for key, name in typed.items()
            for user in User.objects.named(name).filter(kind=Kind.MEMBER, is_active=True)
        }
        if self.host in found.values():
            raise forms.ValidationError(
                _("That is your own name. Type a friend’s name, or leave it empty to get a link.")
            )
        if unknown := [name for key, name in typed.items() if key not in found]:
            message = ngettext(
                "Nobody here is called %(names)s. Check the spelling, or leave it empty to get a link.",
                "Nobody here has these names: %(names)s. Check the spelling, or leave it empty for a link.",
                len(unknown),
            )
            raise forms.ValidationError(
                message, params={"names": listed(gettext("“%(name)s”") % {"name": name} for name in unknown)}
            )
        return list(dict.fromkeys(found.values()))

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("partner") and "game" in data and not in_pairs(self.rules()):
            self.add_error(
                "partner",
                _("You can have a partner only when you play two against two. Choose that under “Alone or in pairs”."),
            )
        named = len({self.host, *data.get("opponents", ()), data.get("partner") or self.host})
        self.check_seats("opponents", named)
        data["players"] = self.table_size("players", data.get("players"), least=named)
        may_be_rated = not self.errors and self.host.is_member and data["players"] == 2 and can_be_rated(self.rules())
        if data.get("is_rated") and not self.errors and not may_be_rated:
            message = _(
                "Only Barakatta and Ashta Chamma can be rated. Both players must be members, and you cannot use your "
                "own rules."
            )
            self.add_error("is_rated", message)
        return data


class OneDeviceForm(TermsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players = [("", _("A person")), *((level, _computer_at(name)) for level, name in LEVEL_NAMES.items())]
        for seat in range(MOST_SEATS):
            label = gettext("Player %(number)d") if seat < 2 else gettext("Player %(number)d (optional)")
            is_needed = seat < 2 and not self.data.get(f"level{seat}")
            self.fields[f"name{seat}"] = NicknameField(label=label % {"number": seat + 1}, required=is_needed)
            self.fields[f"level{seat}"] = LooseChoiceField(
                label=gettext("Who has seat %(number)d?") % {"number": seat + 1}, choices=players, required=False
            )
        # The browser cannot know that a seat needs no name once it is the computer's.
        self.use_required_attribute = False

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(MOST_SEATS)]

    def level_fields(self) -> list[forms.BoundField]:
        return [self[f"level{seat}"] for seat in range(MOST_SEATS)]

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Returns a name and a bot's level for each seat. A person has no level. If both were sent, the level wins."""
        every = (
            (self.cleaned_data.get(f"name{n}", ""), self.cleaned_data.get(f"level{n}", "")) for n in range(MOST_SEATS)
        )
        return [(name, level) for name, level in every if name or level]

    @property
    def names(self) -> list[str]:
        """Returns the names of the seats that people play."""
        return [name for name, level in self.seats if not level]

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.check_seats(None, len(self.seats))
        if not self.errors:
            self.table_size(None, len(self.seats))
        if not (self.errors or self.names):
            self.add_error(None, _("At least one seat must be for a person."))
        if lookalikes.told_apart(self.names) != self.names:
            self.add_error(None, _("Give each player a different name."))
        return self.cleaned_data


def _computer_at(level: Any) -> str:
    return gettext("The computer: %(level)s") % {"level": level}


class ComputerForm(TermsForm):
    DEFAULT_LEVEL = "easy"

    level = LooseChoiceField(
        label=_("How well should it play?"), choices=LEVEL_NAMES.items(), initial=DEFAULT_LEVEL, required=False
    )
    players = NumberChoiceField(label=_("Number of players"), choices=PLAYER_COUNTS, required=False)

    def clean_level(self) -> str:
        return str(self.cleaned_data["level"] or self.DEFAULT_LEVEL)

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.cleaned_data["players"] = self.table_size("players", self.cleaned_data.get("players"))
        return self.cleaned_data
