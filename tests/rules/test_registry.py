"""Choosing a game and its house rules."""

from collections import Counter

import pytest

from games.analysis.registry import FAMILIES
from games.analysis.training.schedules import SCHEDULES
from games.boards import BOARDS
from games.lessons.registry import LESSONS
from games.rules import GAMES, BadOption, UnknownGame, options_of, rules_for

GOOSE = {
    "last_goose": 56,
    "maze_to": 39,
    "death_to": 1,
    "hotel_turns": 1,
    "occupied": "share",
    "deadlock": "draw",
    "traps": "hold",
    "finish": "exact",
    "places": "first",
}
OLD_BOARD = GOOSE | {
    "last_goose": 59,
    "maze_to": 30,
    "death_to": 0,
    "hotel_turns": 2,
    "occupied": "swap",
    "deadlock": "release",
}
COWRIES = {"teams": "none", "doubles": "none", "passing": "free", "places": "first"}
BARAKATTA = COWRIES | {"coins": 6, "corners": "safe", "gate": "wait", "entry": "up_to", "unspent": "reverse"}
BARAKATTA |= {"dice": "shells", "again": "usual"}
THAYAM = BARAKATTA | {"coins": 4, "corners": "plain", "dice": "long", "entry": "one_five", "unspent": "lose"}
ASHTA_CHAMMA = COWRIES | {"coins": 4, "gate": "lap", "unspent": "lose", "entry": "none", "third": "counts"}


@pytest.mark.parametrize(
    ("game", "preset", "options"),
    [
        ("goose", "standard", GOOSE),
        ("goose", "no_draws", GOOSE | {"deadlock": "release"}),
        ("goose", "old_board", OLD_BOARD),
        ("goose", "no_waits", GOOSE | {"traps": "miss"}),
        ("barakatta", "standard", BARAKATTA),
        ("barakatta", "open", BARAKATTA | {"corners": "plain"}),
        ("barakatta", "short", BARAKATTA | {"coins": 3, "corners": "plain", "gate": "lap", "unspent": "lose"}),
        ("ashta_chamma", "standard", ASHTA_CHAMMA),
        ("ashta_chamma", "gatti", ASHTA_CHAMMA | {"doubles": "bound", "passing": "wall"}),
        ("barakatta", "thayam", THAYAM),
        ("barakatta", "quick", BARAKATTA | {"coins": 3, "gate": "lap", "unspent": "lose"}),
    ],
)
def test_a_preset_stands_for_its_house_rules(game, preset, options):
    assert options_of(rules_for(game, GAMES[game].presets[preset])) == options


@pytest.mark.parametrize("game", GAMES)
def test_the_first_value_of_each_house_rule_is_the_standard_one(game):
    firsts = {option: values[0] for option, values in GAMES[game].house_rules.items()}
    assert options_of(rules_for(game)) == firsts


def test_case_and_spaces_in_names_and_values_do_not_matter():
    rules = rules_for(" Goose ", {"OCCUPIED ": " Swap", "maze_to": "30"})
    assert options_of(rules) == GOOSE | {"occupied": "swap", "maze_to": 30}


def test_an_unknown_game_is_answered_with_the_games():
    with pytest.raises(UnknownGame, match='unknown game "ludo": the games are goose, barakatta'):
        rules_for("ludo")


@pytest.mark.parametrize("edition", [0, 2])
def test_an_unknown_edition_is_refused(edition):
    with pytest.raises(UnknownGame, match=f"unknown edition {edition}"):
        rules_for("goose", edition=edition)


def test_an_option_of_the_other_game_is_answered_with_this_games_options():
    with pytest.raises(BadOption, match='unknown option "coins": goose has last_goose, maze_to'):
        rules_for("goose", {"coins": 4})


@pytest.mark.parametrize("value", [0, 4, True, None, 1.5, "many", [1]])
def test_a_value_that_is_not_on_offer_is_answered_with_those_that_are(value):
    with pytest.raises(BadOption, match=r'"hotel_turns" cannot be .*choose from \[1, 2, 3\]'):
        rules_for("goose", {"hotel_turns": value})


def test_every_roll_of_two_dice_is_equally_likely():
    rolls = [rules_for("goose").draw(36**9 + number) for number in range(36)]
    assert rolls == [f"roll {first} {second}" for first in range(1, 7) for second in range(1, 7)]


@pytest.mark.parametrize(
    ("game", "ways"),
    [
        ("barakatta", {1: 6, 2: 15, 3: 20, 4: 15, 5: 6, 6: 1, 12: 1}),
        ("ashta_chamma", {1: 4, 2: 6, 3: 4, 4: 1, 8: 1}),
    ],
)
def test_throws_are_as_likely_as_fair_shells_make_them(game, ways):
    throws = Counter(rules_for(game).draw(63 * 64 + number) for number in range(sum(ways.values())))
    assert throws == {f"throw {throw}": count for throw, count in ways.items()}


@pytest.mark.parametrize("game", GAMES)
def test_the_draws_that_a_page_is_given_are_those_that_the_server_makes(game):
    rules = rules_for(game)
    assert tuple(rules.draw(len(rules.draws) ** 20 + fall) for fall in range(len(rules.draws))) == rules.draws


def test_every_game_is_in_the_registry_of_each_layer():
    assert GAMES.keys() == BOARDS.keys() == LESSONS.keys()
    assert {game.family for game in GAMES.values()} == FAMILIES.keys()
    assert {name for name, game in GAMES.items() if game.family == "cowrie"} == SCHEDULES.keys()
