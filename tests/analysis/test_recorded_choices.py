"""The bots, the hints, the clock, the warnings and the review still choose what was recorded."""

import pytest

from games.rules import GAMES

from .recorded_choices import answers_for, position_of, read_cases

PRESETS = [(name, preset) for name, game in GAMES.items() if game.has_choices for preset in game.presets]


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_the_choices_are_the_recorded_ones(game, preset):
    cases = [case for case in read_cases() if case[:2] == [game, preset]]
    assert cases
    for *where, recorded in cases:
        assert answers_for(*position_of(*where), "ranking" in recorded) == recorded, where
