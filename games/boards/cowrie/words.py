"""What the site says about the cowrie games. Boxes have the numbers that the viewer sees on the board."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from accounts.i18n import formats
from games.boards.values import Highlight, Text, View
from games.rules import Event, Events, Reason
from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Coins, Move
from games.rules.cowrie.layout import HOME, LONG_DICE, Layout

from .coins import edge_of, spots_of
from .geometry import geometry_for

FROM_THE_FRONT: list[Text] = [
    gettext_lazy("Move the front coin by %(throw)d."),
    gettext_lazy("Move the second coin by %(throw)d."),
    gettext_lazy("Move the third coin by %(throw)d."),
    gettext_lazy("Move the fourth coin by %(throw)d."),
    gettext_lazy("Move the fifth coin by %(throw)d."),
]


def unplayable(throws: tuple[int, ...]) -> str:
    return _("No coin can use the %(throws)s.") % {"throws": formats.listed(dict.fromkeys(throws), "or")}


def clause(view: View, event: Event, rules: Cowrie) -> str:
    origin, to = spots_of(rules, view, event.seat, (event.origin, event.to))
    count = event.numbers[0] if event.numbers else 0
    values = {"name": view.names[event.seat], "count": count, "origin": origin, "to": to}
    match event.kind:
        case "threw":
            return _("%(name)s threw %(count)d.") % values
        case "entered":
            return ngettext("%(count)d coin goes on the board.", "%(count)d coins go on the board.", count) % values
        case "moved" if len(event.numbers) > 1 and event.to == rules.layout.goal:
            return _("%(name)s used the %(count)d to move a double from %(origin)d to the goal.") % values
        case "moved" if len(event.numbers) > 1:
            return _("%(name)s used the %(count)d to move a double from %(origin)d to %(to)d.") % values
        case "moved" if event.to == rules.layout.goal:
            return _("%(name)s moved a coin by %(count)d, from %(origin)d to the goal.") % values
        case "moved":
            return _("%(name)s moved a coin by %(count)d, from %(origin)d to %(to)d.") % values
        case "killed" if event.numbers:
            return _("%(name)s’s double is killed. A kill gives an extra throw.") % values
        case "killed" if event.to == HOME:
            return _("%(name)s’s coin is killed, and goes home. A kill gives an extra throw.") % values
        case "killed":
            return _("%(name)s’s coin is killed, and goes back to its start. A kill gives an extra throw.") % values
        case "gate_opened":
            return _("%(name)s’s gate opens.") % values
        case "scored":
            return _("That gives an extra throw.")
        case "stuck" if not event.numbers:
            return _("That is the third 4 or 8 in a row, so the turn is over.")
        case "reversed" if not event.numbers:
            return _("That is the third 4 or 8 in a row. The coins go back to where they were before this turn.")
        case "dropped" | "stuck" if set(view.position.coins[event.seat]) - {rules.layout.goal} == {HOME}:
            return _("No coin could go on the board.")
        case "stuck":
            return unplayable(event.numbers)
        case "dropped":
            return formats.sentences(unplayable(event.numbers), _("%(name)s skips a throw.") % values)
        case "reversed":
            return formats.sentences(
                unplayable(event.numbers), _("The coins go back to where they were before this turn.")
            )
    return ""


def standing(view: View, seat: int, rules: Cowrie) -> str:
    if not (coins := view.position.coins[seat]):
        return _("has left")
    values = {"done": coins.count(rules.layout.goal), "all": len(coins)}
    if view.position.killed[seat]:
        return _("%(done)d/%(all)d in goal") % values
    return _("gate closed")


@lru_cache(maxsize=4096)
def _stack_in_words(rules: Cowrie, count: int, step: int, edge: int, language: str) -> str:
    if step == HOME:
        where = ngettext("%(count)d coin at home", "%(count)d coins at home", count)
    elif step == rules.layout.goal:
        where = ngettext("%(count)d coin in the goal", "%(count)d coins in the goal", count)
    elif rules.is_double((step,) * count, step):
        where = _("a double on box %(box)d")
    else:
        where = ngettext("%(count)d coin on box %(box)d", "%(count)d coins on box %(box)d", count)
    return where % {"count": count, "box": geometry_for(rules.layout).spot(step, edge)}


@lru_cache(maxsize=8192)
def _coins_in_words(rules: Cowrie, name: str, own: Coins, has_killed: bool, edge: int, language: str) -> str:
    """Cached, because most actions leave most seats as they were."""
    stacks = formats.listed(_stack_in_words(rules, own.count(step), step, edge, language) for step in sorted(set(own)))
    gate = _("The gate is open.") if has_killed else _("The gate is closed.")
    return formats.sentences(_("%(name)s: %(coins)s.") % {"name": name, "coins": stacks}, gate)


def in_words(view: View, seat: int, rules: Cowrie) -> str:
    name, own = view.names[seat], view.position.coins[seat]
    if own:
        return _coins_in_words(rules, name, own, view.position.killed[seat], edge_of(view, seat), get_language())
    return (_("%(name)s has finished.") if seat in view.position.finished else _("%(name)s has left.")) % {"name": name}


def caption(view: View, event: Event, mover: int) -> str:
    """For a kill, a gate that opens or a coin in the goal, as this viewer should read it."""
    values = {"name": view.names[mover], "other": view.names[event.seat]}
    is_own = mover in view.seats
    match event.kind:
        case "killed" if is_own:
            return _("A kill! Throw again")
        case "killed" if event.numbers:
            return _("%(name)s killed a double of %(other)s") % values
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
    if move.coins == 2:
        which = _("Use the %(throw)d to move the double on box %(box)d by %(steps)d.")
    elif rules.is_double(position.coins[position.turn], origin):
        which = _("Move one coin of the double on box %(box)d by %(throw)d.")
    elif len(steps) == 1:
        which = _("Move your coin by %(throw)d.")
    else:
        which = _("Move the last coin by %(throw)d.") if origin == steps[-1] else FROM_THE_FRONT[steps.index(origin)]
    then = ""
    if to == rules.layout.goal:
        then = _("It reaches the goal.")
    elif to in rules.their_doubles(position.coins, position.turn):
        then = _("It kills a double.")
    elif to in rules.prey(position.coins, position.turn):
        then = _("It kills a coin.")
    elif to in rules.safe:
        then = _("It is safe there.")
    elif to in position.coins[position.turn]:
        then = _("It joins your other coin as a double.")
    return formats.sentences(which % {"throw": throw, "box": origin, "steps": to - origin}, then)


def highlights(view: View, turns: Sequence[Events], layout: Layout) -> list[Highlight]:
    found, kills = [], Counter[int]()
    for events in turns:
        if moves := [
            event for event in events if event.kind == "moved" and not any(e.kind == "rewound" for e in events)
        ]:
            seat, steps = moves[0].seat, sum(len(layout.route(event.origin, event.to)) - 1 for event in moves)
            kills[seat] += sum(event.kind == "killed" for event in events)
            text = ngettext(
                "%(name)s moved %(steps)d box in one turn.", "%(name)s moved %(steps)d boxes in one turn.", steps
            )
            found.append(Highlight(steps / 9, seat, text % {"name": view.names[seat], "steps": steps}))
    for seat, count in kills.items():
        text = ngettext("%(name)s made %(count)d kill.", "%(name)s made %(count)d kills.", count)
        found.append(Highlight(count and 0.6 + 0.4 * count, seat, text % {"name": view.names[seat], "count": count}))
    return found


def pairs(names: Sequence[str]) -> str:
    values = dict(zip(("one", "other", "ones_partner", "others_partner"), names, strict=True))
    return _("%(one)s and %(ones_partner)s play against %(other)s and %(others_partner)s.") % values


def instruction(rules: Cowrie, position: CowriePosition, will_be_reversed: bool) -> str:
    assert position.turn is not None
    own, has_killed = position.coins[position.turn], position.killed[position.turn]
    if will_be_reversed and position.coins == position.coins_before:
        return _("You cannot use all these throws, so your coins will not move in this turn.")
    if will_be_reversed:
        return _("Not all of these throws can be used, so the coins will go back to where they were.")
    if not position.throws_owed:
        if len(position.throws) == 1 and all(move.coins == 1 for move in rules.moves_in(position, position.throws[0])):
            return _("Tap a glowing coin to move it by %(throw)d.") % {"throw": position.throws[0]}
        if len(position.throws) == 1:
            return _("Tap a glowing coin. A double moves by half of the throw.")
        return _("Tap a glowing coin. Use all your throws, in any order.")
    if any(rules.moves_in(position, throw) for throw in position.throws):
        return _("Throw again, or first tap a glowing coin to move it.")
    if position.throws or position.coins != position.coins_before:
        return _("You get an extra throw.")
    if all(step in (HOME, rules.layout.goal) for step in own):
        return _to_come_on(rules, own.count(HOME))
    if has_killed:
        return _("Throw. Your gate is open, so take every coin to the goal.")
    return _("Throw. Kill one coin to open your gate.")


def _to_come_on(rules: Cowrie, at_home: int) -> str:
    if rules.entry == "up_to" and rules.dice == "shells":
        return _("Throw the shells. A 1, 5 or 6 puts coins on the board.")
    throws = [throw for throw in rules.layout.throws if rules.entering(at_home, throw)]
    return (
        _("Throw. To get on the board, you need one of these: %(throws)s.") % {"throws": formats.listed(throws, "or")}
        if len(throws) > 1
        else _("Throw. You need a 1 to get on the board.")
    )


def ending(view: View, rules: Cowrie) -> str:
    (winner, reason), coins = view.position.outcome, view.position.coins
    if winner is None and len(coins) == 2:
        return _("Nobody has killed, and every coin is at least halfway round. So no gate can open.")
    if winner is None:
        return _("Nobody has killed, and no coin can reach another now. So no gate can open.")
    if reason == Reason.SHUTOUT and len(rules.winners(view.position)) > 1:
        return _(
            "All the coins of this pair are through the gate. The opponents can never kill, so their gates stay closed."
        )
    if reason == Reason.SHUTOUT:
        return _(
            "All of %(name)s’s coins are through the gate. The opponent can never kill, so the other gate stays closed."
        ) % {"name": view.names[winner]}
    finisher = max(rules.winners(view.position), key=lambda seat: coins[seat][0])
    return _("All of %(name)s’s coins reached the goal.") % {"name": view.names[finisher]}


def tips(rules: Cowrie, entry: str) -> dict[str, str]:
    shut = _("A closed gate. Coins wait here until their player has killed a coin.")
    if rules.gate == "lap":
        shut = _("A closed gate. Coins go round again until their player has killed a coin.")
    theirs = _(
        "This is an opponent’s coin. Land on it to kill it, and it goes home. It cannot be killed on a safe box."
    )
    if not rules.layout.bring_on:
        theirs = _(
            "This is an opponent’s coin. Land on it to kill it, and it starts again. It cannot be killed on a safe box."
        )
    return {
        "safe": _("A safe box. Many coins can be here together, and none can be killed."),
        "centre": _("The goal. Bring all your coins here to win. Each needs the exact number."),
        "shut": shut,
        "open": _("An open gate. This player has killed a coin, so their coins may go through."),
        "home": formats.sentences(_("This coin is at home."), entry),
        "done": _("This coin has reached the goal."),
        "theirs": theirs,
        "partners": _("This is your partner’s coin. You cannot kill it. You can share only a safe box with it."),
        "partners_coin": _("It would land on your partner’s coin. Two coins can share only a safe box."),
        "watching": _("You are watching, so you cannot move a coin."),
        "wait": _("It is another player’s turn."),
        "throw": _("Throw the dice first.") if rules.layout.dice == LONG_DICE else _("Throw the shells first."),
        "gate_shut": _("It cannot go through the gate until you have killed a coin."),
        "past_goal": _("It would go past the goal. It needs the exact number."),
        "own_coin": _("It would land on your own coin. Two coins can share only a safe box."),
    } | (_tips_for_doubles(rules) if rules.doubles != "none" else {})


def _tips_for_doubles(rules: Cowrie) -> dict[str, str]:
    double = _("This is an opponent’s double. Only a double can kill it.")
    wall = _("A single coin cannot jump over an opponent’s double.")
    return {
        "double": formats.sentences(double, wall if rules.passing == "wall" else ""),
        "own_coin": _("It cannot join your other coin on that box."),
        "their_double": _("A single coin cannot land on an opponent’s double."),
        "wall": wall,
        "odd_throw": _("A double moves only with an even throw."),
    }
