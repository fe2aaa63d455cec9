import pytest

from games.analysis.arena import Arena, Forecast, calibration, percentile, wilson

from .positions import STANDARD

pytestmark = pytest.mark.slow


def winners(player, rival, games, seed=1):
    arena = Arena(STANDARD, (player, rival), seed)
    for _ in range(games):
        arena.play()
    return arena.winners


@pytest.mark.parametrize(
    ("player", "rival", "games", "fewest"),
    [
        ("easy", "random", 20, 12),
        ("careful", "random", 15, 14),
        ("careful", "easy", 15, 12),
        ("expert", "easy", 12, 10),
    ],
)
def test_each_level_beats_the_one_below(player, rival, games, fewest):
    assert winners(player, rival, games).count(0) >= fewest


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
