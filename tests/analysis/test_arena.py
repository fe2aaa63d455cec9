import re

import pytest

from games.analysis.arena import Arena, Forecast, calibration, percentile, wilson
from games.analysis.commands.arena import arena_command

from .positions import STANDARD


def winners(player, rival, games, seed=1, rules=STANDARD):
    arena = Arena(rules, (player, rival), seed)
    for _ in range(games):
        arena.play()
    return arena.winners


def test_the_seed_decides_the_games():
    assert winners("random", "random", 8) == winners("random", "random", 8) != winners("random", "random", 8, 2)


def test_the_interval_is_wilsons():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_percentile_is_the_value_that_so_many_do_not_exceed():
    assert percentile(range(200, 0, -1), 99) == 198


def test_forecasts_from_one_game_count_as_one_result():
    forecasts = [Forecast(game, 0.75, game < 3) for game in range(4)] + [Forecast(4, 1.0, True)]
    likely, certain = calibration(forecasts)
    assert likely == pytest.approx((7, 4, 0.75, 0.75, 0.4244), abs=1e-4)
    assert certain == (9, 1, 1, 1, 0)
    assert calibration(forecasts * 10)[0].error == pytest.approx(likely.error)


@pytest.mark.parametrize(
    ("arguments", "even_share"),
    [("--game Ashta-Chamma --seats 3", "33.3%"), ("--preset short --option teams=pairs", "50.0%")],
)
@pytest.mark.slow
def test_the_command_takes_a_game_a_preset_and_seats(capsys, arguments, even_share):
    assert arena_command(["careful", "random", "--games", "18", *arguments.split()]) == 0
    printed = capsys.readouterr().out
    assert f"an even share: {even_share}" in printed
    assert int(re.search(r"(\d+) won", printed)[1]) >= 12


@pytest.mark.parametrize(
    "arguments", ["--seats 5", "--seats 3 --option teams=pairs", "--game ashta_chamma --preset open"]
)
def test_the_command_refuses_a_table_that_cannot_be(capsys, arguments):
    with pytest.raises(SystemExit):
        arena_command(arguments.split())
    assert re.search("--seats must be|has no preset", capsys.readouterr().err)
