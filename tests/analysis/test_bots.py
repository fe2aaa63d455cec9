import random

import pytest

from games.analysis.bots import choose, hint
from games.analysis.cowrie import heuristics, reversals
from games.analysis.cowrie.bank import PLAN_LIMIT, plans_for
from games.analysis.cowrie.states import has_won, states_of
from games.analysis.levels import LEVELS
from games.analysis.odds import odds
from games.boards.cowrie.hint_words import REASONS
from games.rules import rules_for
from tests.rules.players import play_out, random_mover
from tests.rules.test_conformance import wanderer

from .positions import STANDARD, VARIANTS, holding, rest_of_turn, some_tables

SPREAD = (0, 4, 13, 25, 30, 37)


def banks_of(rules, games):
    """Positions from games of random moves, with nothing owed and a few throws to spend."""
    chance = random.Random(1)
    plies = (ply for _ in range(games) for ply in play_out(rules, [random_mover] * 2, chance))
    return [ply.before for ply in plies if not ply.before.throws_owed and len(ply.before.throws) <= 3]


def real_ends(rules, position):
    """Where the bank can lead by the real rules, or None if a throw can be earned on the way."""
    ends = set()
    for action in rules.legal(position):
        after = rules.apply(position, action)[0]
        if after.turn != position.turn:
            ends.add((after.coins[position.turn], after.outcome and after.outcome.winner))
        elif after.throws_owed or (further := real_ends(rules, after)) is None:
            return None
        else:
            ends |= further
    return ends


@pytest.mark.parametrize("options", VARIANTS)
def test_the_plans_end_where_the_real_rules_do(options):
    rules, compared = rules_for("barakatta", options), 0
    for position in banks_of(rules, 3):
        plans = plans_for(rules, *states_of(position), lambda states: [0] * len(states))
        # The search stops at the first plan that brings the last coin to the goal.
        if plans.found[0].end.own[0] != 48 and (ends := real_ends(rules, position)) is not None:
            assert {(plan.end.own, position.turn if has_won(rules, plan.end) else None) for plan in plans.found} == ends
            compared += 1
    assert compared > 20


@pytest.mark.slow
def test_every_level_plays_legally_under_every_house_rule():
    chance = random.Random(1)
    for rules, players in some_tables():
        positions = [ply.before for ply in play_out(rules, [wanderer] * players, chance) if ply.before.throws]
        for position in chance.sample(positions, 5):
            for level in LEVELS:
                assert choose(rules, position, level) in rules.legal(position)
            assert hint(rules, position).reason in REASONS
            wins, draw, *_ = odds(rules, position)
            if position.finished:
                assert wins == tuple(seat == position.finished[0] for seat in range(players))
                continue
            by_side = {rules.side_of(seat): win for seat, win in enumerate(wins) if position.coins[seat]}
            assert wins == tuple(by_side[rules.side_of(seat)] if own else 0 for seat, own in enumerate(position.coins))
            assert sum(by_side.values()) + draw == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("leader", range(4))
@pytest.mark.parametrize("game", ["barakatta", "ashta_chamma"])
def test_at_a_table_the_chances_go_to_the_seat_that_leads(game, leader):
    rules = rules_for(game, {"coins": 3, "gate": "lap", "unspent": "lose"})
    goal = rules.layout.goal
    coins = [[goal - 3, goal, goal] if seat == leader else [0, 0, 0] for seat in range(4)]
    assert odds(rules, rules.from_start(4, {"coins": coins, "killed": [True] * 4, "turn": 1})).wins[leader] > 0.7


@pytest.mark.parametrize("level", ["easy", "careful"])
@pytest.mark.slow
def test_a_turn_that_can_be_completed_is_not_thrown_away(level):
    traps = 0
    for position in banks_of(STANDARD, 12):
        if len(position.throws) > 1 and not reversals.will_be_reversed(STANDARD, position):
            traps += any(reversals.loses_turn(STANDARD, position, move) for move in STANDARD.legal(position))
            assert not reversals.loses_turn(STANDARD, position, choose(STANDARD, position, level))
    assert traps > 20


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "position",
    [
        holding((43, 48, 48, 48, 48, 48), (1, 5, 6, 12), owed=1),
        holding((41, 46, 48, 48, 48, 48), (1, 2, 6, 12)),
        holding((30, 35, 37, 41, 42, 47), (1, 1, 1, 1, 2, 5, 5, 5, 6, 6, 6, 12, 12, 12)),
        holding((18, 22, 30, 31, 40, 41), (6, 2), killed=(True, False)),
        holding((12, 12, 18, 18, 21, 23), (1, 1, 3, 5, 6, 6, 12, 12), killed=(True, False)),
    ],
)
def test_a_win_on_the_board_is_taken(level, position):
    assert rest_of_turn(STANDARD, position, level)[0].outcome.winner == 0
    assert odds(STANDARD, position).wins == (1, 0)
    assert hint(STANDARD, position).reason == "win"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_a_huge_bank_is_spent(level):
    position = holding(SPREAD, (1, 1, 1, 1, 3, 5, 5, 5, 5, 6, 6, 12, 12, 12, 12))
    after, events = rest_of_turn(STANDARD, position, level)
    assert "reversed" not in events
    assert after.coins[0] != SPREAD


@pytest.mark.parametrize("size", [6, 12, 5000])
def test_the_search_is_capped_whatever_the_bank(size):
    weighed = []

    def weigh(states):
        weighed.extend(states)
        return heuristics.careful_scores(STANDARD, states)

    position = holding(SPREAD, (2, *((1, 5, 6, 12) * size)[: size - 1]))
    plans = plans_for(STANDARD, *states_of(position), weigh)
    assert not plans.are_all
    assert len(weighed) + len(plans.found) < 1.5 * PLAN_LIMIT
    assert choose(STANDARD, position) in STANDARD.legal(position)


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        (holding(SPREAD, (5,), owed=1), "throw", "throw"),
        (
            holding((0, 0, 0, 0, 0, 10), (3,), (0, 0, 0, 0, 0, 1), (False, False)),
            "move 3 from 10",
            "first_kill",
        ),
        (holding((-1, -1, -1, -1, -1, 28), (3,), (0, 0, 0, 0, 0, 39)), "move 3 from 28", "kill"),
        (holding((-1, -1, -1, -1, -1, 45), (3,)), "move 3 from 45", "goal"),
        (holding((10, 13, 47, 48, 48, 48), (3,)), None, "advance"),
        (holding((-1, -1, -1, -1, -1, 4), (2,)), "move 2 from 4", "safe"),
        (holding((-1, -1, -1, -1, -1, 14), (4,), (0,) * 6), "move 4 from 14", "escape"),
        (holding((-1, -1, -1, -1, -1, 22), (4,)), "move 4 from 22", "inside"),
        (holding((-1, -1, -1, -1, -1, 6), (4,), (0,) * 6), "move 4 from 6", "chase"),
        (holding((35, 43, 48, 48, 48, 48), (12, 2), (24,) * 6), None, "order"),
        (holding((40, 41, 48, 48, 48, 48), (12, 2)), None, "lost"),
    ],
)
def test_a_hint_gives_its_reason(position, action, reason):
    found = hint(STANDARD, position)
    assert found.reason == reason
    assert found.action in ([action] if action else STANDARD.legal(position))


def test_the_expert_gives_up_a_turn_that_would_cost_it_the_first_kill():
    # Only the coin on 2 can play the 12, and it is the only one left behind the rival's start.
    position = holding((2, 12, 12, 12, 12, 15), (2, 12), (0, 0, 9, 18, 20, 22), (False, False))
    assert "reversed" not in rest_of_turn(STANDARD, position, "careful")[1]
    assert "reversed" in rest_of_turn(STANDARD, position, "expert")[1]
    assert hint(STANDARD, position).reason == "forfeit"


def test_the_estimate_is_the_same_from_either_seat():
    coins = [[12, 24, 28, 32, 48, 48], [-1, -1, 18, 18, 21, 21]]
    near = odds(STANDARD, STANDARD.from_start(2, {"coins": coins, "killed": [True, False], "turn": 0}))
    far = odds(STANDARD, STANDARD.from_start(2, {"coins": coins[::-1], "killed": [False, True], "turn": 1}))
    assert near.wins == far.wins[::-1]
    assert near.wins[0] > 0.8
    assert sum(near.wins) + near.draw == pytest.approx(1)
    assert not near.exact


def test_in_goose_there_is_only_the_roll():
    goose = rules_for("goose")
    assert choose(goose, goose.initial(3, 1), "easy") == "roll"
    assert hint(goose, goose.initial(3, 1)) == ("roll", "throw")


def test_there_is_no_choice_at_an_unknown_level_or_after_the_end():
    opening = STANDARD.initial(2, 0)
    with pytest.raises(ValueError, match="unknown level"):
        choose(STANDARD, opening, "master")
    with pytest.raises(ValueError, match="game is over"):
        choose(STANDARD, STANDARD.apply(opening, "resign 1")[0])
