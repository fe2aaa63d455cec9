"""What the site asks of a game's board, and the part that is the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.i18n.formats import listed, sentences
from games.rules import AnyRules, Event, Events, Reason, in_pairs, options_of, preset_of, rules_for

from .values import Beat, Diagram, Example, Highlight, HouseRule, Offer, Prompt, Section, Text, View

R = TypeVar("R", bound=AnyRules)
REASONS = {
    Reason.GOAL: gettext_lazy("reached the goal"),
    Reason.SHUTOUT: gettext_lazy("opponent made no kill"),
    Reason.DEADLOCK: gettext_lazy("no gate could open"),
    Reason.RESIGN: gettext_lazy("a player gave up"),
    Reason.TIMEOUT: gettext_lazy("time ran out"),
    Reason.ABORT: gettext_lazy("no result"),
}
RANKS = {
    1: pgettext_lazy("rank in a match", "First"),
    2: pgettext_lazy("rank in a match", "Second"),
    3: pgettext_lazy("rank in a match", "Third"),
    4: pgettext_lazy("rank in a match", "Fourth"),
}


class Board(ABC, Generic[R]):
    """How one game, with its house rules, is drawn and put into words."""

    title: ClassVar[Text]
    blurb: ClassVar[Text]
    size: tuple[int, int]
    house_rules: ClassVar[Mapping[str, HouseRule]]
    presets: ClassVar[Mapping[str, Text]]
    offers: ClassVar[Mapping[str, Offer]]
    """The presets that the chooser shows. The other presets are still accepted."""
    other_names: ClassVar[Sequence[tuple[str, Text]]] = ()
    """The game's other names, each with where it is used. docs/playing.md gives the sources."""

    def __init__(self, rules: R) -> None:
        self.rules = rules
        self.has_choices = rules.has_choices

    def template(self, part: str) -> str:
        """The path of a template. Each game has its own rules page, and shares the rest with its family."""
        return f"boards/{self.rules.name if part == 'rules' else self.rules.family}/{part}.html"

    @property
    def classes(self) -> str:
        """The CSS classes of the board: its family and its game."""
        return " ".join(dict.fromkeys([self.rules.family, self.rules.name]))

    @property
    def icon(self) -> str:
        return f"icons/{self.rules.name}.svg"

    @abstractmethod
    def drawing(self, bottom: int, players: int = 2) -> dict[str, Any]:
        """The context of board.html, which does not change during a match.

        A spot is anywhere that a piece can stand. The key "spots" maps each spot to its x and y.
        """

    @abstractmethod
    def pieces(self, view: View) -> Sequence[Hashable]:
        """The things on the board. Each is drawn by the template that is named after its class."""

    @abstractmethod
    def piece_centres(self, view: View) -> list[tuple[int, int, int]]:
        """The seat, x and y of each piece, for a small picture on mini.html."""

    @abstractmethod
    def controls(self, view: View) -> Hashable:
        """The value that controls.html draws."""

    @abstractmethod
    def thrown(self, events: Events, number: int) -> Hashable | None:
        """The value that tray.html draws, or None if the action was not a throw."""

    @abstractmethod
    def standing(self, view: View, seat: int) -> str:
        """A few words on how a seat is doing, shown under the player's name."""

    @abstractmethod
    def in_words(self, view: View) -> tuple[str, ...]:
        """The whole position as sentences, for screen readers."""

    @abstractmethod
    def instruction(self, view: View) -> str:
        """What the viewer can do now, or why they cannot."""

    @abstractmethod
    def ending(self, view: View) -> str:
        """Why a game ended, unless by leaving."""

    @abstractmethod
    def clause(self, view: View, event: Event) -> str:
        """An event as a whole sentence, or "" to leave it out."""

    @abstractmethod
    def beats(self, view: View, events: Events) -> Iterator[Beat]:
        """The animation of an action's events."""

    @abstractmethod
    def diagrams(self) -> dict[str, Diagram]:
        """The diagrams for rules.html. The one named "cover" is also the game's picture on other pages."""

    @abstractmethod
    def example(self, option: str) -> Example:
        """A picture of the value that this house rule has on this board."""

    @abstractmethod
    def sections(self, players: int | None) -> list[Section]:
        """The whole game by these house rules, with no word of any others. `players` is None if it is not known."""

    def rule_in_full(self, option: str) -> str:
        rule, value = self.house_rules[option], getattr(self.rules, option)
        return str(
            rule.sentences.get(value) or _("%(rule)s: %(choice)s.") % {"rule": rule.label, "choice": rule.values[value]}
        )

    def changed_options(self) -> list[str]:
        """The house rules that differ from Standard, apart from pairs."""
        standard = self.rules.house_rules
        return [
            name for name, value in options_of(self.rules).items() if value != standard[name][0] and name != "teams"
        ]

    def ranks(self, view: View) -> Mapping[int, int]:
        """The ranks that are shown. With two players they would say nothing new."""
        return self.rules.ranks(view.position) if len(view.names) > 2 else {}

    def status(self, view: View, seat: int) -> str:
        """What is shown under a player's name."""
        return str(RANKS[ranks[seat]]) if seat in (ranks := self.ranks(view)) else self.standing(view, seat)

    def ranks_in_words(self, view: View) -> str:
        ranks = self.ranks(view)
        rows = (
            (rank, [view.names[seat] for seat in ranks if ranks[seat] == rank]) for rank in sorted({*ranks.values()})
        )
        return sentences(
            *(_("%(rank)s: %(names)s.") % {"rank": RANKS[rank], "names": listed(who)} for rank, who in rows)
        )

    def finish_beat(self, view: View, event: Event) -> Beat:
        said = self._shared_clause(view, event)
        return Beat("finish", event.seat, [], said, said)

    def highlights(self, view: View, turns: Sequence[Events]) -> list[Highlight]:
        """What each seat can be proud of, from the events of each turn."""
        return []

    def turning_point(self, view: View, seat: int, events: Events) -> str:
        """A sentence for the turn that did most to decide a match, if something in it stands out."""
        return ""

    def mistake_in_words(self, reason: Mapping[str, Any]) -> str:
        """A sentence for the reason that a review gives for a mistake."""
        return ""

    def awaited(self, view: View) -> str:
        """What the others are waiting for the player in turn to do."""
        return ""

    def at_rest(self) -> Hashable | None:
        """The value that tray.html draws before anything is thrown."""
        return None

    def shared_view(self, view: View) -> View:
        """The view without the details that do not change the pieces or the log, so viewers can share a rendering."""
        return view

    def may_search_long(self, position: Any) -> bool:
        """Whether `controls` may be slow for the player in turn. If so, it is not called on the event loop."""
        return False

    def tips(self) -> dict[str, str]:
        """What to say when something with a `data-tip` is touched."""
        return {}

    def legend(self) -> list[str]:
        """What the board's pictures and marks mean, for those who cannot touch them."""
        return list(self.tips().values())

    def choice_in_words(self, view: View, choice: str) -> str:
        return choice

    def path_of(self, view: View, choice: str) -> Sequence[int]:
        """The spots that a choice would take a piece through."""
        return ()

    def offered(self) -> list[tuple[str, Text, Offer]]:
        """Each preset on offer, with its label."""
        return [(name, self.presets[name], offer) for name, offer in self.offers.items()]

    def minutes(self, players: int) -> int:
        """About how long a match takes, going by the preset on offer that is nearest to these rules."""

        def distance(preset: str) -> int:
            theirs = options_of(rules_for(self.rules.name, self.rules.presets[preset]))
            return sum(theirs[option] != value for option, value in options_of(self.rules).items())

        offer = self.offers[min(self.offers, key=distance)]
        return round(offer.minutes_for_two + (players - 2) / 2 * (offer.minutes_for_four - offer.minutes_for_two))

    def differences(self) -> list[str]:
        """How the house rules differ from Standard, apart from pairs."""
        rules = ((self.house_rules[option], getattr(self.rules, option)) for option in self.changed_options())
        return [_("%(rule)s: %(choice)s") % {"rule": rule.label, "choice": rule.values[value]} for rule, value in rules]

    def preset(self, own_name: str = "") -> Text:
        """The name of these rules: a family's own, a preset's or "Own rules", and whether they are played in pairs."""
        preset = own_name or (self.presets[name] if (name := preset_of(self.rules)) else _("Own rules"))
        return _("%(preset)s, in pairs") % {"preset": preset} if in_pairs(self.rules) else preset

    def heading(self, names: Sequence[str]) -> str:
        return _("%(game)s: %(names)s") % {"game": self.title, "names": listed(names)}

    def sentence(self, view: View, events: Events, source: str = "") -> str:
        """Describes an action, with a sentence for each of its events."""
        said = [self._shared_clause(view, event) or self.clause(view, event) for event in events]
        if source == "stand_in":
            said.append(_("The computer played this."))
        elif source == "hinted":
            said.append(_("A hint was used in this turn."))
        elif source == "clock" and events[0].kind != "timeout":
            said.append(_("Time ran out, so the site played this."))
        return sentences(*said)

    def _shared_clause(self, view: View, event: Event) -> str:
        match event.kind:
            case "resign":
                return _("%(name)s gave up.") % {"name": view.names[event.seat]}
            case "timeout":
                return _("%(name)s had no time left.") % {"name": view.names[event.seat]}
            case "finished":
                text = _("%(name)s finished first!") if event.numbers == (1,) else _("%(name)s finished second!")
                return text % {"name": view.names[event.seat]}
            case "abort":
                return _("The match was cancelled.")
        return ""

    def headline(self, view: View) -> str:
        """Whose turn it is, or the result."""
        if view.position.outcome:
            return self._result(view).headline
        turn = view.position.turn
        return _("Your turn.") if view.seats == (turn,) else _("%(name)s’s turn.") % {"name": view.names[turn]}

    def speech_after(self, view: View, events: Events) -> str:
        """What is read aloud after the animation: the events that have no beat, and whose turn has begun."""
        said = [self.sentence(view, (event,)) for event in events if event.kind in ("resign", "timeout", "missed")]
        if view.position.outcome or any(event.kind == "turn" for event in events):
            said.append(self.headline(view))
        return sentences(*said)

    def prompt_for(self, view: View) -> Prompt:
        if view.position.outcome:
            return self._result(view)
        turn = view.position.turn
        headline = self.headline(view)
        if view.seats and all(self.rules.has_left(view.position, seat) for seat in view.seats):
            if ranks := [rank for seat, rank in self.ranks(view).items() if seat in view.seats]:
                text = _("You won! Now watch the others.") if 1 in ranks else _("You are second! Now watch the others.")
                return Prompt("waiting", headline, text, turn)
            return Prompt("waiting", headline, _("You have left the match. You can still watch."), turn)
        detail = self.instruction(view) or self.awaited(view)
        return Prompt("mine" if view.is_in_turn else "waiting", headline, detail, turn)

    def _result(self, view: View) -> Prompt:
        winner, reason = view.position.outcome
        if reason == Reason.ABORT:
            return Prompt("over", _("Cancelled."), _("The match has no result."))
        if winner is None:
            return Prompt("over", _("It’s a draw."), self.ending(view))
        winners = self.rules.winners(view.position)
        headline = _headline(view, winners)
        other = {"name": view.names[1 - winner]} if len(view.names) == 2 else None
        if self.ranks(view):
            state = "won" if winner in view.seats else "over"
            return Prompt(state, headline, self.ranks_in_words(view), winner, winners)
        if reason not in (Reason.RESIGN, Reason.TIMEOUT):
            detail = self.ending(view)
        elif other is None:
            detail = _("Everyone else has left.") if len(winners) == 1 else _("The other pair has left.")
        else:
            detail = (_("%(name)s gave up.") if reason == Reason.RESIGN else _("%(name)s had no time left.")) % other
        has_won = bool(set(winners) & set(view.seats))
        if view.seats and not has_won and reason not in (Reason.RESIGN, Reason.TIMEOUT):
            detail = sentences(detail, _("Well played! Maybe you will win next time."))
        return Prompt("won" if has_won else "over", headline, detail, winner, winners)


def _headline(view: View, winners: Sequence[int]) -> str:
    names = {"name": view.names[winners[0]], "partner": view.names[winners[-1]]}
    if len(view.seats) != 1 or view.bottom not in winners:
        return (_("%(name)s won!") if len(winners) == 1 else _("%(name)s and %(partner)s won!")) % names
    partner = next((view.names[seat] for seat in winners if seat != view.bottom), None)
    return _("You won!") if partner is None else _("You and %(partner)s won!") % {"partner": partner}
