"""The mistakes that a review explains."""

import pytest

from games.analysis.cowrie import sequences
from games.analysis.cowrie.mistake_reasons import exposure, mistake_reason
from games.analysis.cowrie.review import DECIDED
from games.analysis.review import review
from games.boards.cowrie import review_words
from games.records import Record
from games.records.replaying import first_position, replay
from games.rules import rules_for
from tests.rules.players import random_mover

from .positions import STANDARD, bot, played

pytestmark = pytest.mark.slow
TWO = rules_for("barakatta", {"coins": 2})


def at(own, theirs, *throws, killed=(True, True), rules=TWO):
    position = rules.from_start(2, {"coins": [own, theirs], "killed": list(killed), "turn": 0})
    for throw in throws:
        position = rules.apply(position, f"throw {throw}")[0]
    return position


@pytest.mark.parametrize(
    ("start", "worse", "better", "fault"),
    [
        (at([0, 4], [0, 19], 3, killed=(False, False)), ["move 3 from 0"], ["move 3 from 4"], {"kind": "first_kill"}),
        (at([0, 4], [0, 19], 3), ["move 3 from 0"], ["move 3 from 4"], {"kind": "kill"}),
        (
            at([10, 18], [0, 0], 12, 3, killed=(False, False)),
            ["move 3 from 10"],
            ["move 3 from 18", "move 12 from 10"],
            {"kind": "reversed"},
        ),
        # Their start is our 12, and a 2 comes 15 times in 64.
        (
            at([0, 12], [0, 0], 2),
            ["move 2 from 12"],
            ["move 2 from 0"],
            {"kind": "leader_exposed", "step": 14, "chance": 15 / 64},
        ),
        (
            at([12, 30], [0, 0], 2),
            ["move 2 from 12"],
            ["move 2 from 30"],
            {"kind": "exposed", "step": 14, "chance": 15 / 64},
        ),
        (at([0, 30], [-1, 19], 4), ["move 4 from 30"], ["move 4 from 0"], {"kind": "hunt", "chance": 20 / 64}),
        (at([30, 45], [-1, -1], 3), ["move 3 from 30"], ["move 3 from 45"], {"kind": "goal"}),
    ],
)
def test_the_reason_is_computed_from_the_position(start, worse, better, fault):
    assert (
        mistake_reason(TWO, start, sequences.sequence_of(TWO, start, worse), sequences.sequence_of(TWO, start, better))
        == fault
    )


def test_exposure_is_the_chance_that_the_real_rules_allow_a_kill():
    record, checked = played(STANDARD, [random_mover] * 2, 1), 0
    for step in replay(record):
        if step.events[-1].kind == "turn":
            position, found = step.position, {}
            for throw, chance in STANDARD.layout.odds.items():
                thrown = STANDARD.apply(position, f"throw {throw}")[0]
                moves = [each for each in STANDARD.legal(thrown) if thrown.turn == position.turn and "move" in each]
                for origin in {
                    e.origin for move in moves for e in STANDARD.apply(thrown, move)[1] if e.kind == "killed"
                }:
                    found[origin] = found.get(origin, 0) + chance
            assert exposure(STANDARD, position, 1 - position.turn) == pytest.approx(found)
            checked += bool(found)
    assert checked > 20


@pytest.mark.parametrize(("game", "players"), [("ashta_chamma", 2), ("ashta_chamma", 4), ("barakatta", 3)])
def test_each_mistake_has_a_better_turn_that_can_be_played_and_a_reason(game, players):
    rules = rules_for(game, {"coins": 3, "corners": "plain"} if game == "barakatta" else {})
    record = played(rules, [random_mover, *[bot("careful")] * (players - 1)], 2)
    found, positions = review(record), [first_position(record), *(step.position for step in replay(record))]
    assert found["lessons"]
    assert found["accuracy"][0] < min(found["accuracy"][1:])
    for mistake in found["lessons"]:
        start, actions = positions[mistake["number"]], mistake["played"]["actions"]
        assert (start.turn, tuple(actions)) == (mistake["seat"], record.actions[mistake["number"] :][: len(actions)])
        ends = [
            sequences.sequence_of(rules, start, way["actions"]).end for way in (mistake["played"], *mistake["best"])
        ]
        chances = [way["chance"] for way in (*mistake["best"], mistake["played"])]
        assert len(set(ends)) == len(ends)
        assert chances == sorted(chances, reverse=True)
        assert (chances[0] >= DECIDED, chances[-1] <= 1 - DECIDED) == (True, True)
        assert review_words.mistake_in_words(mistake["fault"]).endswith(".")


def test_a_move_in_a_decided_match_is_no_mistake():
    start = {"coins": [[0, 30, 48, 48, 48, 48], [-1, -1, -1, -1, -1, 19]], "killed": [True, False], "turn": 0}
    lost = {"coins": [[0, 18, 18, 18, 18, 21], [0, 30, 48, 48, 48, 48]], "killed": [False, True], "turn": 0}
    for each in (start, lost):
        found = review(Record(STANDARD, ("asha", "ben"), None, ("throw 3", "move 3 from 0"), each))
        assert not DECIDED < found["chances"][1][0] < 1 - DECIDED
        assert (found["mistakes"], found["lessons"], found["choices"]) == ([], [], [0, 0])
