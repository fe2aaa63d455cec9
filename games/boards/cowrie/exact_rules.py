"""A cowrie game told by one set of house rules, and a picture for each of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.boards.values import Diagram, Example, Section

if TYPE_CHECKING:
    from .board import CowrieBoard


def example(board: "CowrieBoard", option: str) -> Example:
    rules, layout, caption = board.rules, board.rules.layout, board.rule_in_full(option)
    inner, goal, route = layout.inner, layout.goal, layout.route

    def throws(numbers: Iterable[int]) -> Example:
        return Example(None, [board.fallen(0, number) for number in numbers])

    def diagram(own: list[int], theirs: list[int], *paths: list[int], killed: bool = True) -> Example:
        return Example(Diagram(board.picture(own, theirs, killed=killed), caption, next(iter(paths), ()), paths[1:]))

    double = inner + 1
    match option, getattr(rules, option):
        case "dice", _:
            return throws([3])
        case "entry", value if value != "none":
            return throws(sorted(layout.bring_on))
        case "again", _:
            return throws(sorted(layout.throw_again))
        case "third", value:
            moved = diagram([8], [], route(0, 8)[:: -1 if value == "void" else 1], killed=False)
            return moved._replace(throws=throws([4, 4, 8]).throws)
        case "corners", _:
            return diagram([1], [], route(1, 3), killed=False)
        case "gate", value:
            return diagram([inner - 3], [], route(inner - 3, 1 if value == "lap" else inner - 1), killed=False)
        case "unspent", "reverse":
            return diagram([5], [], route(1, 5)[::-1], killed=False)
        case "unspent", _:
            return diagram([5], [], route(1, 5), killed=False)
        case "doubles", "none":
            return diagram([double, double + 1], [])
        case "doubles", value:
            alone = [route(double, double + 4)] if value == "loose" else []
            return diagram([double, double], [], route(double, double + 2), *alone)
        case "passing", value:
            theirs = [layout.turned[2][double + 2]] * 2
            return diagram([double], theirs, route(double, double + (1 if value == "wall" else 4)))
        case "places", value:
            view = board.picture([goal] * rules.coins, [goal - 2], [2], killed=True)
            gone = replace(view.position, coins=((), *view.position.coins[1:]))
            on_to_the_goal = [layout.turned[1][step] for step in route(goal - 2, goal)]
            shown = (view._replace(position=gone), caption, on_to_the_goal) if value == "all" else (view, caption)
            return Example(Diagram(*shown))
    return diagram([], [], killed=False)


def sections(board: "CowrieBoard", players: int | None) -> list[Section]:
    rules, told, path = board.rules, board.rule_in_full, board.rules.layout.route(0, board.rules.layout.goal)
    way = _("Move your coins anticlockwise round the outside, through your gate, and then clockwise to the goal.")
    return [
        Section(
            _("The aim"),
            [told("coins"), way, _("The site chooses by chance who begins.")],
            Example(Diagram(board.picture([0], []), way, path)),
        ),
        _throwing(board),
        Section(_("Getting on the board"), _coming_on(board), board.example("entry")._replace(diagram=None)),
        _moving(board),
        Section(
            _("The gate"),
            [
                _("Your gate is closed until you kill a coin. After that, it stays open."),
                told("gate"),
                _("A coin needs the exact number to reach the goal, and then you get an extra throw."),
            ],
        ),
        *([_doubles(board)] if rules.doubles != "none" else []),
        *([_pairs()] if rules.teams == "pairs" else []),
        Section(_("How it ends"), _endings(board, players)),
    ]


def _throwing(board: "CowrieBoard") -> Section:
    rules, told = board.rules, board.rule_in_full
    if "dice" in board.house_rules:
        said = [told("dice"), told("again")]
    else:
        said = [
            _("Throw four shells, and count those with the white side up. No white shells count as 8."),
            _("A 4 or an 8 gives an extra throw."),
            *([told("third")] if rules.third == "void" else []),
        ]
    return Section(_("Throwing"), said, Example(None, [board.fallen(0, throw) for throw in rules.layout.throws]))


def _coming_on(board: "CowrieBoard") -> list[str]:
    if not board.rules.layout.bring_on:
        return [board.rule_in_full("entry")]
    return [
        _("Your coins wait at home, beside the board."),
        board.rule_in_full("entry"),
        _("A throw that puts a coin on the board does not move a coin too."),
    ]


def _moving(board: "CowrieBoard") -> Section:
    rules, told = board.rules, board.rule_in_full
    kill = _("If your coin lands on an opponent’s single coin, you kill it. It goes back to where it began.")
    said = [
        _("Each throw moves one coin by the whole number. Use your throws in any order. Coins jump over single coins."),
        told("unspent"),
        kill,
        _("A kill gives an extra throw."),
        _("A box with a cross is a safe box. Many coins can share it, and none can be killed there."),
        *([told("corners")] if "corners" in board.house_rules else []),
        told("doubles") if rules.doubles == "none" else _("Before the gate, your coins can share only a safe box."),
    ]
    picture = board.picture([2], [rules.layout.turned[2][5]])
    return Section(_("Moving and killing"), said, Example(Diagram(picture, kill, rules.layout.route(2, 5))))


def _doubles(board: "CowrieBoard") -> Section:
    said = [
        board.rule_in_full("doubles"),
        _("A double moves only with an even throw, and by half of it. So a 4 moves it by 2."),
        _("It jumps over everything, and kills the coin or the double where it lands."),
        _("It can share only a safe box with another coin of its side. On a safe box, it becomes two single coins."),
        _("A single coin cannot land on an opponent’s double."),
        board.rule_in_full("passing"),
    ]
    return Section(_("Doubles"), said, board.example("passing"))


def _pairs() -> Section:
    said = [
        _("Partners sit opposite each other. You move only your own coins, with your own throws."),
        _("You cannot kill your partner’s coin, and you can share only a safe box with it."),
        _("When one of you kills, both your gates open."),
    ]
    return Section(_("In pairs"), said)


def _endings(board: "CowrieBoard", players: int | None) -> list[str]:
    rules = board.rules
    if rules.teams == "pairs":
        said = [
            _("You both win as soon as one of you has all their coins in the goal."),
            _("You also win if all the coins of you both are through the gates, and the other pair has never killed."),
        ]
    else:
        said = [
            _("You win as soon as your last coin reaches the goal, even if you have throws left."),
            _("With one opponent left who has never killed, you also win when all your coins are through the gate."),
        ]
    if rules.gate == "wait":
        said.append(_("If nobody has killed, and no coin can reach another any more, it is a draw."))
    if rules.places == "all" and players != 2:
        said.append(board.rule_in_full("places"))
    return [*said, _("A player who gives up leaves the match, and loses.")]
