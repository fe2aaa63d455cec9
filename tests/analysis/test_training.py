import random

import numpy as np
import pytest
from scipy.sparse import csr_array

from games.analysis.barakatta import features, heuristics, network
from games.analysis.barakatta.plans import Stand
from games.analysis.bots import choose
from games.analysis.commands import train_command
from games.analysis.training import judging, learning, packed, sparring, turns
from games.rules import rules_for
from games.rules.barakatta.board import THROWS, turn_start
from tests.rules.players import play_out, random_mover

from .positions import VARIANTS, every_rules

pytestmark = pytest.mark.slow


def sides(position, seat):
    return tuple(packed.pack(position.coins[side], position.killed[side]) for side in (seat, 1 - seat))


def turn_starts(rules, chance):
    plies = play_out(rules, [random_mover] * 2, chance)
    return [ply.after for ply in plies if ply.after.turn == 1 - ply.before.turn]


def real_turns(rules, position, dice):
    """Every way that the real rules let this turn end, with all of these throws made."""
    seat, ends, stack, seen = position.turn, set(), [(position, 0)], set()
    while stack:
        at, used = state = stack.pop()
        if state in seen:
            continue
        seen.add(state)
        if at.turn != seat:
            result = at.outcome and (packed.DRAWN if at.outcome.winner is None else packed.WON)
            ends.add((*sides(at, seat), result or packed.UNDECIDED, used))
        elif at.throws_owed and used < len(dice):
            stack.append((rules.apply(at, f"throw {dice[used]}")[0], used + 1))
        else:
            stack += [(rules.apply(at, move)[0], used) for move in rules.legal(at) if move != "throw"]
    return ends


def test_the_packed_rules_allow_the_same_moves_with_the_same_results():
    chance = random.Random(1)
    for rules in every_rules("barakatta")[::3]:
        house = packed.house_of(rules)
        for position in turn_starts(rules, chance)[::-7]:
            seat, (own, theirs) = position.turn, sides(position, position.turn)
            for throw in THROWS:
                thrown = rules.apply(position, f"throw {throw}")[0]
                assert packed.entered(house, own, throw) == sides(thrown, seat)[0]
                holding = type(position)(position.coins, position.killed, seat, 1, (throw,), (), ())
                for coin, origin in enumerate(position.coins[seat]):
                    to, move = packed.landing(house, own, coin, throw), f"move {throw} from {origin}"
                    assert (to != packed.BLOCKED) == (move in rules.legal(holding))
                    if to != packed.BLOCKED:
                        after = rules.apply(holding, move)[0]
                        assert packed.moved(house, own, theirs, coin, to) == (
                            *sides(after, seat),
                            after.throws_owed != 1,
                        )


def test_a_turn_of_self_play_is_one_that_the_real_rules_allow():
    chance, results = random.Random(2), set()
    tools = network.trained(), judging.new_scratch(), turns.new_nodes()
    often_drawn = rules_for("barakatta", {"coins": 2})
    for rules in [*every_rules("barakatta"), *[often_drawn] * 20]:
        position = rules.initial(2, 0)
        while position:
            dice = np.array(chance.choices(turns.SHELLS, k=40))
            turn = turns.play_turn(packed.house_of(rules), *sides(position, 0), dice, 0, chance.random() < 0.3, *tools)
            own, theirs, result, used = turn
            if used <= 3:
                assert turn in real_turns(rules, position, dice[:used])
                results.add(result)
            coins = tuple(tuple(packed.step_of(side, n) for n in range(rules.coins)) for side in (theirs, own))
            killed = tuple(side >= packed.KILLED for side in (theirs, own))
            position = turn_start(coins, killed, 0) if result == packed.UNDECIDED else None
    assert results == {packed.UNDECIDED, packed.WON, packed.DRAWN}


@pytest.mark.parametrize("options", VARIANTS)
def test_training_and_play_see_the_same_network(options):
    rules, scratch = rules_for("barakatta", options), judging.new_scratch()
    house, positions = packed.house_of(rules), turn_starts(rules, random.Random(3))
    coins, killed = (np.array([getattr(at, name) for at in positions], np.intp) for name in ("coins", "killed"))
    inputs = features.inputs_of(rules, coins, killed)
    rows = np.array([(*sides(position, 0), *house) for position in positions])
    np.testing.assert_allclose(csr_array(judging.input_rows(rows), inputs.shape).toarray(), inputs, atol=1e-6)
    for position, expected in zip(positions, network.trained().layers(inputs)[-1], strict=True):
        judging.judge(house, *sides(position, 0), network.trained(), scratch)
        np.testing.assert_allclose(scratch.results, expected, atol=1e-5)


@pytest.mark.parametrize("options", VARIANTS)
def test_the_sparring_partner_weighs_as_the_careful_player_does(options):
    rules = rules_for("barakatta", options)
    for owed, position in enumerate(turn_starts(rules, random.Random(4))):
        (real,) = heuristics.careful_worths(rules, [Stand(*position.coins, *position.killed, (), owed % 2)])
        assert sparring.careful_worth(packed.house_of(rules), *sides(position, 0), owed % 2) == pytest.approx(real)


def test_the_sparring_partner_breaks_ties_as_the_careful_player_does():
    rules, chance = rules_for("barakatta"), random.Random(5)
    tools = network.trained(), judging.new_scratch(), turns.new_nodes()
    for start in turn_starts(rules, chance)[:200]:
        dice = [chance.choice([2, 3, 4])]
        position, seat = rules.apply(start, f"throw {dice[0]}")[0], start.turn
        if position.turn == seat:
            position = rules.apply(position, choose(rules, position, "careful"))[0]
        if position.turn != seat:
            turn = turns.play_turn(packed.house_of(rules), *sides(start, seat), np.array(dice), 0, True, *tools)
            assert turn[:2] == sides(position, seat)


def test_the_gradients_are_the_slopes_of_the_loss():
    chance = np.random.default_rng(1)
    weights = network.Network(*(array.astype(float) for array in learning.untrained(chance)))
    inputs, targets = chance.random((5, features.INPUTS)), chance.dirichlet([1, 1, 1], 5)
    edges = np.array([0, 1, -1, 1, 0])

    def loss():
        return -(targets * np.log(weights.layers(inputs)[-1][range(5), edges])).sum() / len(inputs)

    for array, slope in zip(weights, learning.gradients(weights, inputs, edges, targets), strict=True):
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


def test_the_weights_are_small():
    assert network.WEIGHTS.stat().st_size < 1_000_000
