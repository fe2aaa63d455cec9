import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from games.analysis.commands.train import train_command
from games.analysis.cowrie import expert, features, network
from games.analysis.cowrie.states import states_of
from games.analysis.training import fast_network, fast_rules, learning, selfplay, turns
from games.rules import rules_for
from games.rules.cowrie.layout import quarters_between
from tests.rules.players import random_mover

from . import positions

# In one worker, so that Numba compiles once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("numba")]


def some_tables():
    """The trainer stops a game at its first winner."""
    return [(replace(rules, places="first"), players) for rules, players in positions.some_tables()]


def weights_for(rules):
    return network.trained(rules.name, network.FAMILIES if features.family_rules_of(rules) else "")


def seen_by(position, seat):
    return fast_rules.table_of(position.coins, position.killed, seat)


def turn_starts(rules, players, chance):
    """Of a random game, which at a larger table one player may leave."""
    position, starts = rules.initial(players, 0), []
    while position.turn is not None:
        action = random_mover(rules, position, chance)
        if players > 2 and chance.random() < 0.002 and all(position.coins):
            action = f"resign {position.turn}"
        turn = position.turn
        position = rules.apply(position, rules.draw(chance.getrandbits(8)) if action == "throw" else action)[0]
        starts += [position] * (position.turn not in (turn, None))
    return starts


def real_turns(rules, position, dice):
    """Every way that the real rules let this turn end, with all of these throws made."""
    seat, ends, stack, seen = position.turn, set(), [(position, 0)], set()
    while stack:
        at, used = state = stack.pop()
        if state in seen:
            continue
        seen.add(state)
        if at.turn != seat:
            result = at.outcome and (fast_rules.DRAWN if at.outcome.winner is None else fast_rules.WON)
            ends.add((seen_by(at, seat), result or fast_rules.UNDECIDED, used))
        elif at.throws_owed and used < len(dice):
            stack.append((rules.apply(at, f"throw {dice[used]}")[0], used + 1))
        else:
            stack += [(rules.apply(at, move)[0], used) for move in rules.legal(at) if move != "throw"]
    return ends


def test_the_packed_rules_allow_the_same_moves_with_the_same_results():
    chance = random.Random(1)
    for rules, players in some_tables():
        packed = fast_rules.pack_rules(rules, players)
        for position in turn_starts(rules, players, chance)[::-7]:
            seat, table = position.turn, seen_by(position, position.turn)
            for throw in rules.layout.throws:
                thrown = rules.apply(position, f"throw {throw}")[0]
                assert fast_rules.entered(packed, table[0], throw) == seen_by(thrown, seat)[0]
                holding = replace(position, throws=(throw,))
                for coin, origin in enumerate(position.coins[seat]):
                    # In the packed rules, the second of two coins on one step stands for both.
                    verb = "double" if origin in position.coins[seat][:coin] else "move"
                    to, move = fast_rules.landing(packed, table, coin, throw), f"{verb} {throw} from {origin}"
                    assert (to != fast_rules.BLOCKED) == (move in rules.legal(holding))
                    if to != fast_rules.BLOCKED:
                        after = rules.apply(holding, move)[0]
                        assert fast_rules.after_move(packed, table, coin, to) == (
                            seen_by(after, seat),
                            after.throws_owed != 1,
                        )


def test_a_turn_of_self_play_is_one_that_the_real_rules_allow():
    chance, results = random.Random(2), set()
    scratch, nodes = fast_network.new_scratch(), turns.new_nodes()
    for rules, players in some_tables():
        packed, shells = fast_rules.pack_rules(rules, players), turns.falls_of(rules.layout)
        for position in turn_starts(rules, players, chance)[:-12:-1] * 2:
            dice, table = np.array(chance.choices(shells, k=40)), seen_by(position, position.turn)
            turn = turns.take_turn(packed, table, dice, 0, weights_for(rules), scratch, nodes)
            if turn[2] <= 3:
                assert turn in real_turns(rules, position, dice[: turn[2]])
                results.add((players > 2, turn[1]))
    assert results >= set(product([False, True], [fast_rules.UNDECIDED, fast_rules.WON]))


@pytest.mark.parametrize("game", ["barakatta", "ashta_chamma"])
def test_the_packed_rules_find_the_same_deadlocks_and_shutouts(game):
    chance, results = random.Random(4), set()
    for _ in range(3000):
        rules = rules_for(game, {"coins": 2, "gate": "wait", "teams": chance.choice(["none", "pairs"])})
        players, quarter = chance.choice(rules.table_sizes), rules.layout.quarter
        steps = [2 * quarter - 1, 2 * quarter, 3 * quarter - 1, *[3 * quarter] * 5, *[4 * quarter] * 3]
        coins = [
            tuple(sorted(chance.choices(steps, k=2))) * (seat < 2 or chance.random() < 0.7) for seat in range(players)
        ]
        sides = [chance.random() < 0.2 for _ in coins]
        killed = [bool(own) and sides[rules.side_of(seat)] for seat, own in enumerate(coins)]
        real = (
            fast_rules.WON
            if rules.is_shutout(coins, killed, 0)
            else fast_rules.DRAWN * rules.is_deadlock(coins, killed)
        )
        assert (
            fast_rules.result_of(fast_rules.pack_rules(rules, players), fast_rules.table_of(coins, killed, 0)) == real
        )
        results.add((players, real))
    assert len(results) == 9


def test_training_and_play_see_the_same_network():
    chance, scratch = random.Random(3), fast_network.new_scratch()
    for rules, players in some_tables():
        starts, packed = turn_starts(rules, players, chance)[::5], fast_rules.pack_rules(rules, players)
        in_play = expert.evaluate(rules, [states_of(position)[0] for position in starts], network.STRONGER)
        for position, expected in zip(starts, in_play, strict=True):
            table, weights = seen_by(position, position.turn), weights_for(rules)
            found = fast_network.chances(packed, table, network.STRONGER, network.STRENGTH_WEIGHT, weights, scratch)
            assert expert.Chances.of(rules, found) == pytest.approx(expected, abs=1e-4)


def test_a_games_targets_end_in_its_result_and_name_the_same_seat_all_the_way():
    rules, chance = rules_for("ashta_chamma"), np.random.default_rng(1)
    start, weights = rules.initial(3, 0), network.trained(rules.name)
    own, right, opposite, left = seen_by(start, 0)
    game = selfplay.Game(fast_rules.pack_rules(rules, 3), own, opposite, network.EVEN, True, right, left)
    dice = chance.choice(turns.falls_of(rules.layout), 4096)
    starts, targets = selfplay.play_out(
        game, dice, 1.0, weights, weights, fast_network.new_scratch(), turns.new_nodes()
    )
    winner = (len(starts) - 1) % 3
    assert targets.tolist() == [
        [edge == quarters_between(3, turn % 3, winner) for edge in range(4)] for turn in range(len(starts))
    ]


def test_the_gradients_are_the_slopes_of_the_loss():
    chance = np.random.default_rng(1)
    weights = network.Network(*(array.astype(float) for array in learning.untrained(chance)))
    weights = weights._replace(first=weights.first[: features.INPUTS])
    inputs, targets = chance.random((5, features.INPUTS)), chance.dirichlet([1, 1, 1], 5)
    strengths = np.array([0, 1, -1, 1, 0])
    wanted = np.full((5, network.OUTPUTS), np.nan)
    for row, strength in enumerate(strengths % 3):
        wanted[row, 3 * strength : 3 * strength + 3] = targets[row]

    def loss():
        return -(targets * np.log(weights.for_two(inputs)[range(5), strengths])).sum() / len(inputs)

    for array, slope in zip(weights, learning.gradients(weights, inputs, wanted), strict=True):
        nudge, before = chance.normal(0, 1e-8, array.shape), loss()
        array += nudge
        assert loss() - before == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_one_seed_gives_one_network(tmp_path):
    for name, seed in (("first", "5"), ("again", "5"), ("other", "6")):
        assert train_command(["--games", "20", "--seed", seed, "--output", str(tmp_path / name)]) == 0
    first, again, other = (network.load(tmp_path / name).first for name in ("first", "again", "other"))
    assert (first == again).all()
    assert (first != other).any()


def test_training_refuses_at_once_an_output_that_it_cannot_write(tmp_path, capsys):
    assert train_command(["--output", str(tmp_path / "missing" / "weights.npz")]) == 1
    assert "cannot write" in capsys.readouterr().err
