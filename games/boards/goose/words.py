"""What the site says about Goose."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy as later
from django.utils.translation import ngettext

from games.boards.base import Highlight, HouseRule, Offer, View
from games.rules import Event, Events
from games.rules.goose import Goose, GoosePosition
from games.rules.goose.board import FINISH, HOTEL, START, WELL

_STANDARD = Goose()
PRESETS = {
    "standard": later("Standard"),
    "no_waits": later("No long waits"),
    "no_draws": later("No draws"),
    "old_board": later("Old board"),
}
OFFERS = {
    "standard": Offer(later("The classic race. The Well and the Prison can hold you for a long time."), 2, 4),
    "no_waits": Offer(later("The Well and the Prison cost just two turns. The one for children."), 3, 4),
    "no_draws": Offer(later("As Standard, but if everyone is held, the next player goes free."), 3, 4),
    "old_board": Offer(later("Harsher: the Maze and Death send you further back, and pieces swap places."), 3, 4),
}
HOUSE_RULES = {
    "last_goose": HouseRule(later("The last goose"), {56: later("on 56"), 59: later("on 59")}),
    "maze_to": HouseRule(
        later("The Maze"), {39: later("back to 39"), 37: later("back to 37"), 30: later("back to 30")}
    ),
    "death_to": HouseRule(later("Death"), {1: later("back to 1"), 0: later("back to the start")}),
    "hotel_turns": HouseRule(
        later("The Hotel"),
        {1: later("miss one turn"), 2: later("miss two turns"), 3: later("miss three turns")},
    ),
    "occupied": HouseRule(
        later("Landing on another piece"),
        {
            "share": later("share the square"),
            "return": later("stay where you were"),
            "swap": later("swap places"),
        },
    ),
    "deadlock": HouseRule(
        later("When everyone is held"),
        {"draw": later("it is a draw"), "release": later("the next player goes free")},
    ),
    "traps": HouseRule(
        later("The Well and the Prison"), {"hold": later("hold you until relieved"), "miss": later("cost two turns")}
    ),
    "finish": HouseRule(later("To win"), {"exact": later("land exactly on 63"), "reach": later("reach or pass 63")}),
}
CLAUSES = {
    "rolled": later("%(name)s rolled %(first)d and %(second)d"),
    "walked": later("to %(to)d"),
    "hopped": later("goose on %(origin)d, again to %(to)d"),
    "bounced": later("too far, so back to %(to)d"),
    "opening": later("an opening nine, straight to %(to)d"),
    "bridge": later("over the Bridge to %(to)d"),
    "maze": later("lost in the Maze, back to %(to)d"),
    "death": later("Death, back to %(to)d"),
    "freed": later("%(name)s goes free"),
    "returned": later("%(origin)d is taken, so back to %(to)d"),
    "swapped": later("%(name)s swaps back to %(to)d"),
    "missed": later("%(name)s misses a turn"),
    "released": later("everyone is held, so %(name)s goes free"),
}
CAPTIONS = {
    "hopped": later("Goose! Again"),
    "bounced": later("Too far! Count back"),
    "opening": later("An opening nine!"),
    "bridge": later("Over the Bridge"),
    "maze": later("Lost in the Maze"),
    "death": later("Death! Start again"),
    "returned": later("That square is taken"),
    "swapped": later("Swap places"),
    "hotel": later("A rest at the Hotel"),
    "held": later("Held!"),
    "trapped": later("Miss two turns"),
    "freed": later("Free again"),
    "released": later("Free again"),
}


def clause(view: View, event: Event) -> str:
    if event.kind == "hotel":
        turns = event.numbers[0]
        return ngettext("at the Hotel, %d turn to miss", "at the Hotel, %d turns to miss", turns) % turns
    if event.kind == "trapped":
        return _("in the Well, 2 turns to miss") if event.to == WELL else _("in the Prison, 2 turns to miss")
    if event.kind == "held":
        return _("held in the Well") if event.to == WELL else _("held in the Prison")
    first, second = event.numbers or (0, 0)
    values = {"name": view.names[event.seat], "origin": event.origin, "to": event.to}
    return str(CLAUSES.get(event.kind, "")) % {**values, "first": first, "second": second}


def standing(view: View, seat: int) -> str:
    position: GoosePosition = view.position
    square, waits = position.squares[seat], position.waits[seat]
    if square is None:
        return _("has left")
    if view.position.held[seat]:
        return _("in the Well") if square == WELL else _("in Prison")
    if waits:
        return _("misses %d") % waits
    return _("at the start") if square == START else _("on %d") % square


def in_words(view: View, seat: int) -> str:
    square = view.position.squares[seat]
    values = {"name": view.names[seat], "square": square, "standing": standing(view, seat)}
    if turns := view.position.waits[seat]:
        sentence = ngettext(
            "%(name)s: on %(square)d, with %(turns)d turn to miss.",
            "%(name)s: on %(square)d, with %(turns)d turns to miss.",
            turns,
        )
        return str(sentence) % {**values, "turns": turns}
    if view.position.held[seat]:
        return _("%(name)s: on %(square)d, %(standing)s.") % values
    return _("%(name)s: %(standing)s.") % values


def advice(view: View, rules: Goose = _STANDARD) -> str:
    position = view.position
    if view.is_in_turn:
        to_go = FINISH - position.squares[position.turn]
        if rules.finish == "reach":
            return _("Roll %d or more to win.") % to_go if 2 < to_go <= 12 else _("Roll the dice.")
        return _("Roll exactly %d to win.") % to_go if 2 <= to_go <= 12 else _("Roll the dice.")
    if len(view.seats) == 1 and position.held[view.bottom]:
        return _("You are held until someone takes your place.")
    if len(view.seats) == 1 and position.waits[view.bottom]:
        is_resting = position.squares[view.bottom] == HOTEL
        return _("You are resting at the Hotel.") if is_resting else _("You will soon be out again.")
    return ""


def ending(view: View, rules: Goose = _STANDARD) -> str:
    if (winner := view.position.outcome.winner) is not None:
        text = _("%(name)s landed exactly on 63.") if rules.finish == "exact" else _("%(name)s reached 63 first.")
        return text % {"name": view.names[winner]}
    return _("One is in the Well and one in the Prison, and nobody is left to free them.")


def highlights(view: View, turns: Sequence[Events]) -> list[Highlight]:
    found, geese = [], Counter(event.seat for events in turns for event in events if event.kind == "hopped")
    for events in turns:
        if legs := [event for event in events if event.seat == events[0].seat and event.origin != event.to]:
            seat, squares = legs[0].seat, legs[-1].to - legs[0].origin
            text = _("%(name)s flew %(squares)d squares in one roll.") % {"name": view.names[seat], "squares": squares}
            found.append(Highlight(squares / 13, seat, text))
    for seat, count in geese.items():
        text = ngettext("%(name)s rode %(count)d goose.", "%(name)s rode %(count)d geese.", count)
        found.append(Highlight(0.6 + 0.4 * count, seat, text % {"name": view.names[seat], "count": count}))
    return found


def tips(rules: Goose) -> dict[str, str]:
    hotel = ngettext("The Hotel: miss %d turn.", "The Hotel: miss %d turns.", rules.hotel_turns)
    changes = {"finish": _("Reach or pass 63 to win.")} if rules.finish == "reach" else {}
    if rules.traps == "miss":
        changes["well"] = _("The Well: miss two turns, unless another piece lands here first.")
        changes["prison"] = _("The Prison: miss two turns, unless another piece lands here first.")
    return {
        "start": _("The start. From here, 6 and 3 goes to 26, and 5 and 4 goes to 53."),
        "goose": _("A goose: move by the same number again."),
        "bridge": _("The Bridge: cross to 12."),
        "hotel": hotel % rules.hotel_turns,
        "well": _("The Well: a piece is held until another lands here."),
        "maze": _("The Maze: go back to %d.") % rules.maze_to,
        "prison": _("The Prison: a piece is held until another lands here."),
        "death": _("Death: go back to %d.") % rules.death_to if rules.death_to else _("Death: go back to the start."),
        "finish": _("63 wins, on an exact roll. Anything over is counted back."),
    } | changes
