"""The house rules of the cowrie games in words, in the order in which a family is asked about them."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from games.boards.values import PLACES, HouseRule
from games.rules.cowrie import Cowrie

_EVERY = {
    "dice": HouseRule(
        _("What is thrown"),
        {"shells": _("shells"), "long": _("two long dice")},
        _("What do you throw?"),
        {
            "shells": _("Throw six shells, and count those with the white side up. No white shells count as 12."),
            "long": _("Throw two long dice, and add them up. Each shows 0, 1, 2 or 3. Two empty sides count as 12."),
        },
    ),
    "coins": HouseRule(
        _("Coins for each player"),
        {6: _("six"), 4: _("four"), 3: _("three"), 2: _("two")},
        _("How many coins does each player have?"),
        {
            6: _("Each player has six coins."),
            4: _("Each player has four coins."),
            3: _("Each player has three coins."),
            2: _("Each player has two coins."),
        },
    ),
    "entry": HouseRule(
        _("Getting on the board"),
        {
            "up_to": _("with a 1, 5 or 6"),
            "exact": _("with a 1, or with a 5 or 6 if that many are at home"),
            "one": _("only with a 1"),
            "one_five": _("with a 1, and after that also with a 5"),
            "high": _("with a 4 or an 8"),
            "none": _("coins begin on the board"),
        },
        _("How does a coin get on the board?"),
        {
            "up_to": _("A 1, 5 or 6 puts that many coins on the board. If fewer are at home, they all go on."),
            "exact": _("A 1, 5 or 6 puts that many coins on the board, but only if that many are at home."),
            "one": _("A 1 puts one coin on the board."),
            "one_five": _(
                "A 1 puts one coin on the board. A 5 does the same, but not while all your coins are at home."
            ),
            "high": _("A 4 puts one coin on the board. An 8 puts two on it, or the last one."),
            "none": _("Your coins begin on the board, on the safe box nearest to you."),
        },
    ),
    "again": HouseRule(
        _("An extra throw"),
        {"usual": _("after a 1, 5, 6 or 12"), "high": _("only after a 6 or a 12")},
        _("After which numbers do you throw again?"),
        {"usual": _("A 1, 5, 6 or 12 gives an extra throw."), "high": _("A 6 or a 12 gives an extra throw.")},
    ),
    "third": HouseRule(
        _("A third 4 or 8 in a row"),
        {"counts": _("it counts"), "void": _("the coins go back to where they were")},
        _("You throw a 4 or an 8 three times in a row. What happens?"),
        {
            "counts": _("The third 4 or 8 in a row counts like any other throw."),
            "void": _("The third 4 or 8 in a row ends your turn. The coins go back to where they were before it."),
        },
    ),
    "corners": HouseRule(
        _("The outer corners"),
        {"safe": _("safe"), "plain": _("not safe")},
        _("Do the four outer corners have a cross?"),
        {"safe": _("The four outer corners are safe boxes."), "plain": _("The four outer corners are not safe boxes.")},
    ),
    "gate": HouseRule(
        _("At a closed gate"),
        {"wait": _("a coin waits"), "lap": _("a coin goes round again")},
        _("A coin comes to the gate, and you have not killed yet. What does it do?"),
        {
            "wait": _("While your gate is closed, your coins must wait in front of it."),
            "lap": _("While your gate is closed, your coins go round the outside again."),
        },
    ),
    "unspent": HouseRule(
        _("If no coin can use a throw"),
        {"reverse": _("the coins go back to where they were"), "lose": _("that throw is skipped")},
        _("No coin can use one of your throws. What happens?"),
        {
            "reverse": _("If you cannot use every throw, all the coins go back to where they were before your turn."),
            "lose": _("If no coin can use a throw, that throw is skipped. Your other moves stay."),
        },
    ),
    "doubles": HouseRule(
        _("Doubles"),
        {
            "none": _("there are none"),
            "loose": _("their coins may move alone"),
            "bound": _("their coins stay together"),
        },
        _("After the gate, can two of your coins join as a double?"),
        {
            "none": _("Two of your coins can share a box only if it is a safe box."),
            "loose": _("After the gate, two of your coins can join as a double. Each may still move alone."),
            "bound": _("After the gate, two of your coins can join as a double. Then they cannot move alone."),
        },
    ),
    "passing": HouseRule(
        _("An opponent’s double"),
        {"free": _("a single coin may jump over it"), "wall": _("it is a wall")},
        _("Can a single coin jump over an opponent’s double?"),
        {
            "free": _("A single coin may jump over an opponent’s double."),
            "wall": _("An opponent’s double is a wall. A single coin cannot jump over it."),
        },
    ),
    "places": PLACES,
    "teams": HouseRule(_("Alone or in pairs"), {"none": _("everyone plays alone"), "pairs": _("two against two")}),
}


def of_game(game: type[Cowrie]) -> Mapping[str, HouseRule]:
    """Those that the game has, each with only the game's own values, and Standard's first."""
    return {
        option: rule._replace(values={value: rule.values[value] for value in game.house_rules[option]})
        for option, rule in _EVERY.items()
        if option in game.house_rules
    }
