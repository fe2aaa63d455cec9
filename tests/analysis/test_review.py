import json
from dataclasses import replace

import pytest

from games.analysis.review import LONG_RECORD, review
from games.records import Record, final_position
from games.rules import rules_for
from games.rules.barakatta import SEVEN
from tests.rules.players import random_mover

from .positions import STANDARD, bot, played, roller

pytestmark = pytest.mark.slow

GOOSE = rules_for("goose")
QUICK = rules_for("barakatta", STANDARD.presets["quick"])
KILL_ON_OFFER = {"coins": [[0, 0, 0, 0, 0, 10], [0, 0, 0, 0, 0, 1]], "killed": [False, False], "turn": 0}


def from_kill_on_offer(*actions):
    return review(Record(STANDARD, ("asha", "ben"), None, actions, KILL_ON_OFFER))


@pytest.mark.parametrize("players", [2, 3])
def test_in_goose_the_starting_chance_and_the_luck_add_up_to_the_result(players):
    for seed in range(6):
        record = played(GOOSE, [roller] * players, seed)
        found, winner = review(record), final_position(record).outcome.winner
        opening = {2: (0.401650, 0.391089), 3: (0.341924, 0.333257, 0.324819)}[players]
        totals = [chance + luck for chance, luck in zip(opening, found["luck"], strict=True)]
        assert totals == pytest.approx([float(seat == winner) for seat in range(players)], abs=1e-5)
        assert (found["exact"], found["skill"], found["mistakes"]) == (True, None, [])
        assert found["choices"] == [0] * players


def test_the_turning_points_are_the_largest_swings_in_match_order():
    found = review(played(GOOSE, [roller] * 2, 1))
    chances, points = found["chances"], found["turning_points"]
    swings = [max(chances[n + 1][seat] - chances[n][seat] for seat in (0, 1)) for n in range(len(chances) - 1)]
    assert [point["number"] for point in points] == sorted(sorted(range(len(swings)), key=swings.__getitem__)[-3:])
    for point in points:
        before, after = (chances[point["number"] + later][point["seat"]] for later in (0, 1))
        assert point["change"] == pytest.approx(after - before, abs=1e-4)


def test_a_table_of_four_is_an_estimate_and_leaving_is_not_luck():
    found = review(Record(GOOSE, ("a", "b", "c", "d"), 0, ("resign 1", "timeout 0", "resign 3")))
    assert not found["exact"]
    assert found["chances"][2:] == [[0, 0, 0.4017, 0.3911, 0.2073], [0, 0, 1, 0, 0]]
    assert (found["luck"], found["turning_points"]) == ([0] * 4, [])


@pytest.mark.parametrize("rules", [GOOSE, STANDARD])
def test_calling_a_match_off_leaves_the_chances_as_they_were(rules):
    opening = review(Record(rules, ("asha", "ben"), 1, ()))
    assert review(Record(rules, ("asha", "ben"), 1, ("abort",))) == opening | {"chances": opening["chances"] * 2}


def test_the_luck_of_a_throw_averages_to_nothing():
    lucks = {throw: from_kill_on_offer(f"throw {throw}")["luck"] for throw in SEVEN.throws}
    assert sum(ways * lucks[throw][0] for throw, ways in SEVEN.throws.items()) == pytest.approx(0, abs=1e-9)
    assert lucks[3][0] > 0.05 > -0.05 > lucks[3][1]


def test_passing_up_the_first_kill_is_a_mistake():
    found = from_kill_on_offer("throw 3", "move 3 from 0")
    (mistake,) = found["mistakes"]
    cost = mistake.pop("cost")
    assert mistake == {"number": 1, "seat": 0, "played": "move 3 from 0", "better": "move 3 from 10"}
    assert cost == pytest.approx(found["chances"][1][0] - found["chances"][2][0], abs=0.03)
    assert (found["skill"], found["choices"]) == ([cost, 0], [1, 0])


def test_a_forced_move_is_no_choice():
    found = review(Record(STANDARD, ("asha", "ben"), 0, ("throw 6", "throw 3", "move 3 from 0")))
    assert found["choices"] == [0, 0]


def test_the_expert_gives_up_nothing_and_random_play_much():
    record = played(QUICK, [bot("expert"), random_mover], 1)
    found = review(record)
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert len(found["chances"]) == len(record.actions) + 1
    assert found["skill"][0] == 0
    costs = [mistake["cost"] for mistake in found["mistakes"]]
    assert [mistake["seat"] for mistake in found["mistakes"]] == [1, 1, 1]
    assert costs == sorted(costs, reverse=True)
    assert found["skill"][1] > sum(costs)
    for mistake in found["mistakes"]:
        before = final_position(replace(record, actions=record.actions[: mistake["number"]]))
        assert mistake["better"] in QUICK.legal(before)
        assert mistake["played"] == record.actions[mistake["number"]] != mistake["better"]


def test_a_long_record_is_still_reviewed():
    # No coin comes on for 2,000 throws, and then a bank grows too large to be judged.
    opening = ("throw 6", "throw 4", "move 4 from 0", "throw 2", "throw 3", "move 3 from 4")
    actions = (*("throw 2",) * LONG_RECORD, *opening, *("throw 12",) * 150, "resign 0")
    found = review(Record(STANDARD, ("asha", "ben"), 0, actions))
    assert len(found["chances"]) == len(actions) + 1
    assert found["chances"][-1] == [0, 1, 0]
    assert found["choices"] == [1, 0]
    assert found["chances"][-2] == found["chances"][-100] != found["chances"][0]
