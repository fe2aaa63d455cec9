import json
import subprocess
import sys

import pytest

from tests.records.command import answers, run

pytestmark = pytest.mark.slow

GOOSE = {"format": 1, "game": "goose", "players": ["asha", "ben"], "first": 0, "actions": []}
BARAKATTA = GOOSE | {"game": "barakatta", "actions": ["throw 6", "throw 3"]}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_odds_answers_each_record():
    four = GOOSE | {"players": ["a", "b", "c", "d"]}
    status, (two, crowd, estimate) = answers("odds", "-", stdin=lines(GOOSE, four, BARAKATTA))
    assert status == 0
    assert two == {
        "wins": pytest.approx([0.401650, 0.391089], abs=1e-6),
        "draw": pytest.approx(0.207261, abs=1e-6),
        "exact": True,
    }
    assert (crowd["exact"], crowd["margin"]) == (False, pytest.approx(0.0027, abs=1e-4))
    assert (estimate["exact"], set(estimate)) == (False, {"wins", "draw", "exact"})


def test_hint_answers_each_record_that_is_not_over():
    records = lines(BARAKATTA, BARAKATTA | {"actions": ["resign 0"]}, GOOSE)
    assert answers("hint", "--level", "careful", "-", stdin=records) == (
        1,
        [
            {"action": "move 3 from 0"},
            {"error": "the game is over, so there is nothing to play"},
            {"action": "roll"},
        ],
    )


def test_arena_prints_the_score_the_times_and_the_calibration():
    done = run("arena", "careful", "random", "--games", "4", "--option", "coins=4", "--calibration")
    assert done.returncode == 0
    assert "0/4" in done.stderr
    assert "careful against random: 4 won, 0 lost, 0 drawn" in done.stdout
    assert "wins: 100.0% (95% interval 51.0% to 100.0%)" in done.stdout
    assert "p99" in done.stdout
    assert "90-100%" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"), [(["--games", "0"], "at least 1"), (["--option", "coins=5"], "cannot be")]
)
def test_arena_explains_a_bad_option(arguments, message):
    done = run("arena", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    ("modules", "unwanted"), [("levels, turns", {"numpy"}), ("commands, review", {"django", "numba"})]
)
def test_only_what_is_needed_is_loaded(modules, unwanted):
    script = f"import sys; from games.analysis import {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=60)
    assert not unwanted & set(loaded.stdout.split())


def test_training_without_numba_says_how_to_get_it():
    script = "import sys; sys.modules['numba'] = None; from config.ops.cli import main; sys.exit(main(['train']))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr == "thinnai: training needs Numba. Install it with `pip install numba`.\n"
