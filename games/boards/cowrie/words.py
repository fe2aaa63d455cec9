"""What the site says about the cowrie games. Boxes have the numbers that the viewer sees on the board."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.i18n import formats
from games.boards.base import Highlight, HouseRule, Text, View
from games.rules import Event, Events, Reason
from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Move
from games.rules.cowrie.layout import HOME

from .coins import spot_of

HOUSE_RULES = {
    "coins": HouseRule(
        gettext_lazy("Coins each"),
        {6: gettext_lazy("six"), 4: gettext_lazy("four"), 3: gettext_lazy("three"), 2: gettext_lazy("two")},
    ),
    "corners": HouseRule(
        gettext_lazy("The outer corners"), {"safe": gettext_lazy("safe"), "plain": gettext_lazy("not safe")}
    ),
    "gate": HouseRule(
        gettext_lazy("At a shut gate"),
        {"wait": gettext_lazy("a coin waits"), "lap": gettext_lazy("a coin goes round again")},
    ),
    "entry": HouseRule(
        gettext_lazy("A 5 or 6 brings coins on"),
        {"up_to": gettext_lazy("however few are at home"), "exact": gettext_lazy("only if that many are at home")},
    ),
    "unspent": HouseRule(
        gettext_lazy("A throw that no coin can play"),
        {"reverse": gettext_lazy("reverses the turn"), "lose": gettext_lazy("is just lost")},
    ),
    "teams": HouseRule(
        gettext_lazy("Sides"), {"none": gettext_lazy("each for themselves"), "pairs": gettext_lazy("two against two")}
    ),
}
FROM_THE_FRONT: list[Text] = [
    gettext_lazy("Play %(throw)d with the front coin."),
    gettext_lazy("Play %(throw)d with the second coin."),
    gettext_lazy("Play %(throw)d with the third coin."),
    gettext_lazy("Play %(throw)d with the fourth coin."),
    gettext_lazy("Play %(throw)d with the fifth coin."),
]


def unplayable(throws: tuple[int, ...]) -> str:
    return _("No coin can play the %(throws)s.") % {"throws": formats.listed(dict.fromkeys(throws), "or")}


def clause(view: View, event: Event, rules: Cowrie) -> str:
    origin, to = (spot_of(rules, view, event.seat, step) for step in (event.origin, event.to))
    count = event.numbers[0] if event.numbers else 0
    values = {"name": view.names[event.seat], "count": count, "origin": origin, "to": to}
    match event.kind:
        case "threw":
            return _("%(name)s threw %(count)d.") % values
        case "entered":
            return ngettext("%(count)d coin comes on.", "%(count)d coins come on.", count) % values
        case "moved" if event.to == rules.layout.goal:
            return _("%(name)s played %(count)d, from %(origin)d to the goal.") % values
        case "moved":
            return _("%(name)s played %(count)d, from %(origin)d to %(to)d.") % values
        case "killed" if event.to == HOME:
            return _("A kill! %(name)s’s coin goes home, and that earns a throw.") % values
        case "killed":
            return _("A kill! %(name)s’s coin goes back to its start, and that earns a throw.") % values
        case "gate_opened":
            return _("%(name)s’s gate opens.") % values
        case "scored":
            return _("That earns a throw.")
        case "dropped" | "stuck" if set(view.position.coins[event.seat]) - {rules.layout.goal} == {HOME}:
            return _("No coin could come on.")
        case "stuck":
            return unplayable(event.numbers)
        case "dropped":
            return formats.sentences(unplayable(event.numbers), _("%(name)s loses a throw.") % values)
        case "reversed":
            return formats.sentences(unplayable(event.numbers), _("The turn is reversed."))
    return ""


def standing(view: View, seat: int, rules: Cowrie) -> str:
    if not (coins := view.position.coins[seat]):
        return _("has left")
    values = {"done": coins.count(rules.layout.goal), "all": len(coins)}
    if view.position.killed[seat]:
        return _("%(done)d/%(all)d in goal") % values
    return _("gate shut")


def in_words(view: View, seat: int, rules: Cowrie) -> str:
    if not view.position.coins[seat]:
        return _("%(name)s has left.") % {"name": view.names[seat]}
    stacks = []
    for step, count in sorted(Counter(view.position.coins[seat]).items()):
        values = {"count": count, "box": spot_of(rules, view, seat, step)}
        if step == HOME:
            where = ngettext("%(count)d coin at home", "%(count)d coins at home", count)
        elif step == rules.layout.goal:
            where = ngettext("%(count)d coin in the goal", "%(count)d coins in the goal", count)
        else:
            where = ngettext("%(count)d coin on box %(box)d", "%(count)d coins on box %(box)d", count)
        stacks.append(where % values)
    gate = _("The gate is open.") if view.position.killed[seat] else _("The gate is shut.")
    return formats.sentences(
        _("%(name)s: %(coins)s.") % {"name": view.names[seat], "coins": formats.listed(stacks)}, gate
    )


def caption(view: View, event: Event, mover: int) -> str:
    """For a kill, a gate that opens or a coin in the goal, as this viewer should read it."""
    values = {"name": view.names[mover], "other": view.names[event.seat]}
    is_own = mover in view.seats
    match event.kind:
        case "killed" if is_own:
            return _("A kill! Throw again")
        case "killed" if event.seat in view.seats:
            return _("%(name)s killed your coin") % values
        case "killed":
            return _("%(name)s killed a coin of %(other)s") % values
        case "scored":
            return _("In the goal! Throw again") if is_own else _("%(name)s brings a coin to the goal") % values
    return _("Your gate opens!") if view.seats == (event.seat,) else _("%(other)s’s gate opens") % values


def speech(view: View, event: Event, mover: int) -> str:
    """The caption, to be read aloud. Those who share a device hear names, because "you" could be any of them."""
    return caption(view._replace(seats=()) if view.is_shared else view, event, mover)


def move_in_words(rules: Cowrie, position: CowriePosition, move: Move) -> str:
    assert position.turn is not None
    _verb, throw, origin, to = move
    steps = sorted(set(position.coins[position.turn]) - {HOME, rules.layout.goal}, reverse=True)
    if len(steps) == 1:
        which = _("Play %(throw)d with your coin.")
    else:
        which = _("Play %(throw)d with the last coin.") if origin == steps[-1] else FROM_THE_FRONT[steps.index(origin)]
    then = ""
    if to == rules.layout.goal:
        then = _("It reaches the goal.")
    elif to in rules.prey(position.coins, position.turn):
        then = _("It kills.")
    elif to in rules.safe:
        then = _("It is safe there.")
    return formats.sentences(which % {"throw": throw}, then)


def highlights(view: View, turns: Sequence[Events]) -> list[Highlight]:
    found, kills = [], Counter[int]()
    for events in turns:
        if moves := [
            event for event in events if event.kind == "moved" and not any(e.kind == "rewound" for e in events)
        ]:
            seat, steps = moves[0].seat, sum(event.numbers[0] for event in moves)
            kills[seat] += sum(event.kind == "killed" for event in events)
            text = ngettext(
                "%(name)s ran %(steps)d box in one turn.", "%(name)s ran %(steps)d boxes in one turn.", steps
            )
            found.append(Highlight(steps / 9, seat, text % {"name": view.names[seat], "steps": steps}))
    for seat, count in kills.items():
        text = ngettext("%(name)s made %(count)d kill.", "%(name)s made %(count)d kills.", count)
        found.append(Highlight(count and 0.6 + 0.4 * count, seat, text % {"name": view.names[seat], "count": count}))
    return found


def pairs(names: Sequence[str]) -> str:
    values = dict(zip(("one", "other", "ones_partner", "others_partner"), names, strict=True))
    return _("%(one)s and %(ones_partner)s play against %(other)s and %(others_partner)s.") % values


def advice(rules: Cowrie, position: CowriePosition, is_lost: bool) -> str:
    assert position.turn is not None
    own, has_killed = position.coins[position.turn], position.killed[position.turn]
    if is_lost and position.coins == position.coins_before:
        return _("Your coins cannot play all of these throws, so this turn is lost.")
    if is_lost:
        return _("These throws cannot all be spent, so the turn will be reversed.")
    if not position.throws_owed:
        if len(position.throws) == 1:
            return _("Tap a glowing coin to move it %(throw)d.") % {"throw": position.throws[0]}
        return _("Tap a glowing coin. Spend every throw, in any order.")
    if any(rules.moves_in(position, throw) for throw in position.throws):
        return _("Throw again, or first tap a glowing coin to move it.")
    if position.throws or position.coins != position.coins_before:
        return _("You have earned another throw.")
    if all(step in (HOME, rules.layout.goal) for step in own):
        return _("Throw the shells. A 1, 5 or 6 brings coins on.")
    if has_killed:
        return _("Throw. Your gate is open: race every coin to the centre.")
    return _("Throw. Land on a rival coin, off an X, to open your gate.")


def ending(view: View, rules: Cowrie) -> str:
    (winner, reason), coins = view.position.outcome, view.position.coins
    if winner is None and len(coins) == 2:
        return _("Every coin is past halfway with no kill made, so neither gate can ever open.")
    if winner is None:
        return _("No kill has been made, and no coin can reach another any more, so no gate can ever open.")
    if reason == Reason.SHUTOUT and len(rules.winners(view.position)) > 1:
        return _("A shutout: all of the pair’s coins are inside, so the other gates can never open.")
    if reason == Reason.SHUTOUT:
        return _("A shutout: all of %(name)s’s coins are inside, so the other gate can never open.") % {
            "name": view.names[winner]
        }
    finisher = max(rules.winners(view.position), key=lambda seat: coins[seat][0])
    return _("All of %(name)s’s coins reached the goal.") % {"name": view.names[finisher]}


def tips(rules: Cowrie) -> dict[str, str]:
    shut = _("A shut gate. Coins wait here until their player has made a kill.")
    if rules.gate == "lap":
        shut = _("A shut gate. Coins go round again until their player has made a kill.")
    theirs = _("This is not your coin. Land on it, off an X, to send it home.")
    if not rules.layout.bring_on:
        theirs = _("This is not your coin. Land on it, off an X, to send it back to its start.")
    return {
        "safe": _("An X is safe: any number of coins can rest here, and none is killed."),
        "centre": _("The goal. Bring every coin here, by an exact throw, to win."),
        "shut": shut,
        "open": _("An open gate. This player has made a kill, so their coins may go inside."),
        "home": _("This coin is at home. A throw of 1, 5 or 6 brings coins on."),
        "done": _("This coin has reached the goal."),
        "theirs": theirs,
        "partners": _("This is your partner’s coin. You cannot kill it, or share a plain box with it."),
        "partners_coin": _("It would land on your partner’s coin, and only an X holds two."),
        "watching": _("You are watching, so no coin is yours to move."),
        "wait": _("It is not this coin’s turn."),
        "throw": _("Throw the shells first."),
        "gate_shut": _("It cannot pass the gate until you have made a kill."),
        "past_goal": _("It would pass the goal, which needs an exact throw."),
        "own_coin": _("It would land on your own coin, and only an X holds two."),
    }
