"""What the site says about Goose."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.boards.values import Highlight, Offer, View
from games.rules import Event, Events
from games.rules.goose import Goose, GoosePosition
from games.rules.goose.board import FINISH, HOTEL, START, WELL

PRESETS = {
    "standard": gettext_lazy("Standard"),
    "no_waits": gettext_lazy("No long waits"),
    "no_draws": gettext_lazy("No draws"),
    "old_board": gettext_lazy("Old board"),
}
OFFERS = {
    "standard": Offer(
        gettext_lazy("The traditional race. You can be stuck in the Well or the Prison for a long time."), 2, 4
    ),
    "no_waits": Offer(gettext_lazy("In the Well or the Prison, you miss only two turns. Best for children."), 3, 4),
    "no_draws": Offer(gettext_lazy("Like Standard, but if everyone is stuck, the next player goes free."), 3, 4),
    "old_board": Offer(
        gettext_lazy("Harder: the Maze and Death send you further back, and pieces swap squares."), 3, 4
    ),
}
CLAUSES = {
    "rolled": gettext_lazy("%(name)s rolled %(first)d and %(second)d."),
    "walked": gettext_lazy("The piece goes to %(to)d."),
    "hopped": gettext_lazy("The goose on %(origin)d takes it to %(to)d."),
    "bounced": gettext_lazy("That is too far, so it goes back to %(to)d."),
    "opening": gettext_lazy("A 9 from the start takes the piece straight to %(to)d."),
    "bridge": gettext_lazy("It crosses the Bridge to %(to)d."),
    "maze": gettext_lazy("The Maze sends it back to %(to)d."),
    "death": gettext_lazy("Death sends it back to %(to)d."),
    "freed": gettext_lazy("%(name)s goes free."),
    "returned": gettext_lazy("Another piece is on square %(origin)d, so this piece goes back to %(to)d."),
    "swapped": gettext_lazy("The pieces swap squares, so %(name)s goes to %(to)d."),
    "missed": gettext_lazy("%(name)s misses a turn."),
    "released": gettext_lazy("Everyone is stuck, so %(name)s goes free."),
}
CAPTIONS = {
    "hopped": gettext_lazy("A goose! Move again"),
    "bounced": gettext_lazy("Too far! Go back"),
    "opening": gettext_lazy("A 9 from the start!"),
    "bridge": gettext_lazy("Over the Bridge"),
    "maze": gettext_lazy("The Maze! Go back"),
    "death": gettext_lazy("Death! Start again"),
    "returned": gettext_lazy("Another piece is there"),
    "swapped": gettext_lazy("Swap squares"),
    "hotel": gettext_lazy("Wait at the Hotel"),
    "held": gettext_lazy("Stuck!"),
    "trapped": gettext_lazy("Miss two turns"),
    "freed": gettext_lazy("Free again"),
    "released": gettext_lazy("Free again"),
}


def clause(view: View, event: Event) -> str:
    values = {"name": view.names[event.seat], "origin": event.origin, "to": event.to}
    if event.kind == "hotel":
        turns = event.numbers[0]
        text = ngettext(
            "%(name)s misses %(turns)d turn at the Hotel.", "%(name)s misses %(turns)d turns at the Hotel.", turns
        )
        return text % {**values, "turns": turns}
    if event.kind == "trapped" and event.to == WELL:
        return _("%(name)s misses two turns in the Well.") % values
    if event.kind == "trapped":
        return _("%(name)s misses two turns in the Prison.") % values
    if event.kind == "held":
        return _held(event.to) % values
    first, second = event.numbers or (0, 0)
    return str(CLAUSES.get(event.kind, "")) % {**values, "first": first, "second": second}


def speech(view: View, event: Event) -> str:
    """What is read aloud. A caption will do, unless the event is about another player than the one who rolled."""
    if event.kind == "rolled":
        return str(sum(event.numbers))
    return clause(view, event) if event.kind in ("freed", "released") else str(CAPTIONS.get(event.kind, ""))


def _held(square: int) -> str:
    return _("%(name)s is stuck in the Well.") if square == WELL else _("%(name)s is stuck in the Prison.")


def standing(view: View, seat: int) -> str:
    position: GoosePosition = view.position
    square, waits = position.squares[seat], position.waits[seat]
    if square is None:
        return _("has left")
    if view.position.held[seat]:
        return _("in the Well") if square == WELL else _("in the Prison")
    if waits:
        return ngettext("misses %(turns)d turn", "misses %(turns)d turns", waits) % {"turns": waits}
    return _("at the start") if square == START else _("on %(square)d") % {"square": square}


def in_words(view: View, seat: int) -> str:
    square, turns = view.position.squares[seat], view.position.waits[seat]
    values = {"name": view.names[seat], "square": square, "turns": turns}
    if square is None:
        return (_("%(name)s has finished.") if seat in view.position.finished else _("%(name)s has left.")) % values
    if turns:
        text = ngettext(
            "%(name)s: on %(square)d, with %(turns)d turn to miss.",
            "%(name)s: on %(square)d, with %(turns)d turns to miss.",
            turns,
        )
    elif view.position.held[seat] and square == WELL:
        text = _("%(name)s: on %(square)d, in the Well.")
    elif view.position.held[seat]:
        text = _("%(name)s: on %(square)d, in the Prison.")
    else:
        text = _("%(name)s: at the start.") if square == START else _("%(name)s: on %(square)d.")
    return text % values


def instruction(view: View, rules: Goose) -> str:
    position = view.position
    if view.is_in_turn:
        to_go = FINISH - position.squares[position.turn]
        if rules.finish == "reach":
            return _("Roll %(total)d or more to win.") % {"total": to_go} if 2 < to_go <= 12 else _("Roll the dice.")
        return _("Roll exactly %(total)d to win.") % {"total": to_go} if 2 <= to_go <= 12 else _("Roll the dice.")
    if len(view.seats) == 1 and position.held[view.bottom]:
        return _("You are stuck until another piece lands here.")
    if len(view.seats) == 1 and position.waits[view.bottom]:
        is_resting = position.squares[view.bottom] == HOTEL
        return _("You are waiting at the Hotel.") if is_resting else _("You can move again soon.")
    return ""


def ending(view: View, rules: Goose) -> str:
    if (winner := view.position.outcome.winner) is not None:
        text = _("%(name)s landed exactly on 63.") if rules.finish == "exact" else _("%(name)s reached 63 first.")
        return text % {"name": view.names[winner]}
    return _("One is in the Well and one in the Prison, and nobody is left to free them.")


def highlights(view: View, turns: Sequence[Events]) -> list[Highlight]:
    found, geese = [], Counter(event.seat for events in turns for event in events if event.kind == "hopped")
    for events in turns:
        if legs := [event for event in events if event.seat == events[0].seat and event.origin != event.to]:
            seat, squares = legs[0].seat, legs[-1].to - legs[0].origin
            text = ngettext(
                "%(name)s moved %(squares)d square in one roll.",
                "%(name)s moved %(squares)d squares in one roll.",
                abs(squares),
            )
            found.append(Highlight(squares / 13, seat, text % {"name": view.names[seat], "squares": squares}))
    for seat, count in geese.items():
        text = ngettext("%(name)s landed on %(count)d goose.", "%(name)s landed on %(count)d geese.", count)
        found.append(Highlight(0.6 + 0.4 * count, seat, text % {"name": view.names[seat], "count": count}))
    return found


def tips(rules: Goose) -> dict[str, str]:
    hotel = ngettext("The Hotel: miss %(turns)d turn.", "The Hotel: miss %(turns)d turns.", rules.hotel_turns)
    changes = {"finish": _("Reach or pass 63 to win.")} if rules.finish == "reach" else {}
    if rules.traps == "miss":
        changes["well"] = _("The Well: miss two turns, unless another piece lands here first.")
        changes["prison"] = _("The Prison: miss two turns, unless another piece lands here first.")
    return {
        "start": _("The start. From here, 6 and 3 goes to 26, and 5 and 4 goes to 53."),
        "goose": _("A goose: move by the same number again."),
        "bridge": _("The Bridge: cross to 12."),
        "hotel": hotel % {"turns": rules.hotel_turns},
        "well": _("The Well: a piece is stuck here until another piece lands here."),
        "maze": _("The Maze: go back to %(square)d.") % {"square": rules.maze_to},
        "prison": _("The Prison: a piece is stuck here until another piece lands here."),
        "death": _("Death: go back to %(square)d.") % {"square": rules.death_to}
        if rules.death_to
        else _("Death: go back to the start."),
        "finish": _("Land exactly on 63 to win. If you roll too much, you go back by the rest."),
    } | changes
