"""How actions are spelled, and why some are refused."""

import pytest

from games.rules import IllegalAction
from games.rules.actions import normalise

from .tables import barakatta, goose


@pytest.mark.parametrize("action", ["ROLL 3 4", "  Roll   3\t4 ", "roll 03 04", "roll ௩ ௪"])
def test_case_spacing_and_script_of_digits_do_not_matter(action):
    assert goose(0, 0).play(action).squares == [7, 0]
    assert normalise(action) == "roll 3 4"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("roll 0 3", "a die shows 1 to 6"),
        ("roll 3 7", "a die shows 1 to 6"),
        ("resign 3", "there is no seat 3"),
        ("timeout 2", "seat 2 has already left"),
        ("roll 1 " + "1" * 5000, "at most 200 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_an_illegal_goose_action_is_refused_with_its_cause(action, cause):
    with pytest.raises(IllegalAction, match=cause):
        goose(0, 0, None).play(action)


@pytest.mark.parametrize(
    "action", ["", "roll", "roll 3", "roll 1 2 3", "roll ² 1", "roll 1.0 2", "throw 3", "resign", "resign -1"]
)
def test_text_that_is_no_goose_action_is_answered_with_the_actions(action):
    with pytest.raises(IllegalAction, match='Goose has only "roll A B"'):
        goose(0, 0).play(action)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("throw 0", "the shells show"),
        ("throw 7", "the shells show"),
        ("throw 2", "no throw is owed"),
        ("move 2 from 1", "there is no 2 in the bank"),
        ("move 3 from 2", "seat 0 has no coin on step 2"),
        ("move 3 from 1", "own coin"),
        ("move 3 from 22", "cannot pass the gate"),
        ("forfeit 3", "a coin can play the 3"),
        ("forfeit 12", "there is no 12 in the bank"),
        ("resign 2", "there is no seat 2"),
        ("move 3 from -1", "Barakatta has only"),
        ("move 3 to 7", "Barakatta has only"),
        ("throw", "Barakatta has only"),
        ("roll 1 2", "Barakatta has only"),
    ],
)
def test_an_illegal_barakatta_action_is_refused_with_its_cause(action, cause):
    table = barakatta([1, 4, 22], [2]).play("throw 3")
    with pytest.raises(IllegalAction, match=cause):
        table.play(action)


def test_a_move_past_the_goal_is_refused():
    table = barakatta([0, 46], killed=[0]).play("throw 3")
    with pytest.raises(IllegalAction, match="cannot pass the goal"):
        table.play("move 3 from 46")
