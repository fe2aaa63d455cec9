import random
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from games.analysis.cowrie import automatic, bank, reversals
from games.analysis.cowrie.states import states_of
from games.rules import ImpossibleStart, rules_for
from games.rules.barakatta import SEVEN
from tests.rules.players import play_out, random_mover

from .positions import some_tables

RULES = rules_for("barakatta", {"coins": 3})


def holding(near, throws, owed=0, far=(0, 0, 0), killed=False, rules=RULES):
    start = rules.from_start(2, {"coins": [list(near), list(far)], "killed": [killed, True], "turn": 0})
    return replace(start, throws=tuple(sorted(throws)), throws_owed=owed)


@cache
def can_finish(rules, position, throws_left):
    """By trying everything through the rules themselves."""
    for choice in rules.legal(position):
        is_throw = choice == "throw"
        for action in [f"throw {throw}" for throw in rules.layout.throws if throws_left] if is_throw else [choice]:
            after, events = rules.apply(position, action)
            if any(event.kind == "reversed" for event in events):
                continue
            # After a kill, 1s can walk every coin to the goal, which no short search would find.
            if after.turn != 0 or (after.killed[0] and after.throws_owed):
                return True
            if can_finish(rules, after, throws_left - is_throw):
                return True
    return False


@pytest.mark.parametrize(
    "options",
    [
        *[{}, {"gate": "lap"}, {"corners": "plain"}, {"entry": "exact"}],
        *[{"doubles": "bound", "passing": "wall"}, {"doubles": "loose", "again": "high", "entry": "one_five"}],
    ],
)
@pytest.mark.slow
def test_it_agrees_with_trying_everything(options):
    rules, chance, lost = rules_for("barakatta", {"coins": 3, **options}), random.Random(1), 0
    for _ in range(500):
        killed, owed = chance.random() < 0.4, int(chance.random() < 0.25)
        near = [chance.randint(34, 48) if killed else chance.randint(15 if owed else 9, 23) for _ in range(3)]
        throws = chance.choices(list(SEVEN.throws), k=chance.randint(1, 4))
        try:
            position = holding(near, throws, owed, [chance.randint(-1, 47) for _ in range(3)], killed, rules)
        except ImpossibleStart:
            continue
        lost += reversals.will_be_reversed(rules, position)
        if not owed:
            assert reversals.will_be_reversed(rules, position) != can_finish(rules, position, 0), position
        elif reversals.will_be_reversed(rules, position):
            assert not can_finish(rules, position, 2), position
    assert lost > 5


def test_no_move_with_the_last_throw_loses_the_turn():
    """So the buttons of those moves need no search."""
    moves = 0
    for rules, players in some_tables():
        for ply in islice(play_out(rules, [random_mover] * players, random.Random(1)), 300):
            if (position := ply.before).throws_left == 1 and position.throws:
                for move in rules.moves_in(position, position.throws[0]):
                    assert not reversals.loses_turn(rules, position, move.action), position
                    moves += 1
    assert moves > 500


def test_a_throw_that_is_owed_can_save_a_turn_or_doom_it():
    assert reversals.will_be_reversed(RULES, holding([18, 21, 21], [5, 1, 1, 1], owed=1))
    assert not reversals.will_be_reversed(RULES, holding([17, 21, 21], [5], owed=1))
    assert not reversals.will_be_reversed(RULES, holding([-1, 21, 21], [12], owed=1))
    assert not reversals.will_be_reversed(RULES, holding([18, 21, 21], [12], owed=1, far=[0, 0, 7]))


def test_a_kill_keeps_a_turn_alive():
    assert reversals.will_be_reversed(RULES, holding([20, 22, 23], [2, 12], far=[0, 0, 0]))
    position = holding([17, 22, 23], [2, 12], far=[0, 0, 7])
    assert not reversals.will_be_reversed(RULES, position)
    assert not reversals.loses_turn(RULES, position, "move 2 from 17")


def test_the_last_coin_can_win_whatever_else_is_in_the_bank():
    position = holding([43, 48, 48], [1, 5, 6, 12], killed=True)
    assert not reversals.loses_turn(RULES, position, "move 5 from 43")
    assert reversals.loses_turn(RULES, position, "move 1 from 43")


def test_no_turn_is_lost_where_nothing_is_reversed():
    rules = rules_for("barakatta", {"coins": 3, "unspent": "lose"})
    assert not reversals.will_be_reversed(rules, holding([20, 22, 23], [12, 2], rules=rules))


@pytest.fixture
def generated(monkeypatch):
    """The states that searches have generated."""
    states, next_ways = set(), bank.next_ways

    def watched(*arguments):
        for way in next_ways(*arguments):
            states.add(way.end)
            yield way

    monkeypatch.setattr(bank, "next_ways", watched)
    return states


def test_a_bank_of_ten_is_settled_before_the_limit(generated):
    rules, chance, most = rules_for("barakatta"), random.Random(2), 0
    for _ in range(300):
        killed = chance.random() < 0.5
        own = chance.sample(range(25, 48) if killed else range(24), 6)
        throws = chance.choices([1, 1, 2, 3, 4, 5, 5, 6, 12], k=10)
        generated.clear()
        reversals.will_be_reversed(rules, holding(own, throws, far=[-1] * 6, killed=killed, rules=rules))
        most = max(most, len(generated))
    assert 10 <= most < reversals.SEARCH_LIMIT


def test_a_huge_bank_that_goes_round_again_is_settled_within_the_limit(generated):
    rules = rules_for("barakatta", {"coins": 3, "gate": "lap"})
    assert not reversals.will_be_reversed(rules, holding([10, 11, 17], [1, 1, 2, 3, 5, 6, 12] * 27, rules=rules))
    assert len(generated) < reversals.SEARCH_LIMIT + 7 * 3


def test_a_search_stops_at_its_limit_whatever_the_bank():
    rules = rules_for("barakatta")
    start = states_of(holding(range(6), [1, 5, 6, 12] * 50, far=[-1] * 6, killed=True, rules=rules))[0]
    ways = [way for way in bank.search(rules, start, 500, lambda way: True) if not way.is_reversed]
    # The last state that is followed adds at most one way for each throw and coin.
    assert 500 <= len(ways) < 500 + 4 * 6


@pytest.mark.parametrize(
    ("game", "teams"), [("ashta_chamma", "none"), ("ashta_chamma", "pairs"), ("barakatta", "pairs")]
)
def test_at_any_table_a_turn_that_is_called_lost_is_lost(game, teams):
    rules = rules_for(game, {"coins": 3, "unspent": "reverse", "gate": "wait", "teams": teams})
    chance, lost = random.Random(1), 0
    for _ in range(8):
        for ply in play_out(rules, [random_mover] * 4, chance):
            if ply.before.turn == 0 and ply.before.throws and reversals.will_be_reversed(rules, ply.before):
                assert not can_finish(rules, ply.before, 1), ply.before
                lost += 1
    assert lost


@pytest.mark.parametrize(
    ("own", "thrown", "is_forced"),
    [([-1, 7], [3], True), ([-1, -1, 7], [12, 3], True), ([2, 7], [3], False), ([-1, 7], [12], False)],
)
def test_a_move_is_forced_only_when_every_way_to_spend_the_bank_ends_alike(own, thrown, is_forced):
    rules = rules_for("barakatta", {"coins": len(own)})
    position = rules.from_start(2, {"coins": [own, [-1] * len(own)], "killed": [False, False], "turn": 0})
    for throw in thrown:
        position, _ = rules.apply(position, f"throw {throw}")
    assert (automatic.forced_move(rules, position) in rules.legal(position)) == is_forced


def test_where_no_long_search_is_expected_there_is_none(monkeypatch):
    """These positions are drawn on the event loop, where a long search would hold up every match."""
    chance, steps, most = random.Random(1), [], {True: 0, False: 0}
    next_ways = bank.next_ways
    monkeypatch.setattr(bank, "next_ways", lambda *arguments: steps.append(1) or next_ways(*arguments))
    for rules, players in some_tables():
        for ply in islice(play_out(rules, [random_mover] * players, chance), 150):
            steps.clear()
            reversals.will_be_reversed(rules, position := ply.before)
            for action in set(rules.legal(position)) - {"throw"}:
                reversals.loses_turn(rules, position, action)
            is_expected = reversals.may_search_long(rules, position)
            most[is_expected] = max(most[is_expected], len(steps))
    assert most[False] <= 20 < most[True], most


def test_with_an_empty_bank_the_search_is_short_even_when_the_coins_queue_at_the_gate(generated):
    chance, most = random.Random(1), 0
    for rules, players in some_tables():
        last_steps = range(rules.layout.inner - 8, rules.layout.inner)
        for _ in range(50):
            start = rules.initial(players, 0)
            own = tuple(sorted(chance.sample(last_steps, rules.coins)))
            for owed in (1, 2):
                position = replace(start, coins=(own, *start.coins[1:]), throws_owed=owed)
                generated.clear()
                reversals.will_be_reversed(rules, position)
                assert not reversals.may_search_long(rules, position)
                most = max(most, len(generated))
    assert 0 < most <= 50
