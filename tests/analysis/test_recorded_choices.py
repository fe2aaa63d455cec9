"""The bots, the hints, the clock, the warnings and the review still choose what was recorded."""

import pytest

from games.rules import GAMES

from .recorded_choices import answers_for, position_of, ranking_of, read_cases

pytestmark = pytest.mark.slow
presets = pytest.mark.parametrize(
    ("game", "preset"), [(name, preset) for name, game in GAMES.items() if game.has_choices for preset in game.presets]
)


@presets
def test_the_choices_are_the_recorded_ones(game, preset):
    cases = [case for case in read_cases() if case[:2] == [game, preset]]
    assert cases
    for *where, recorded in cases:
        recorded.pop("ranking", None)
        assert answers_for(*position_of(*where)) == recorded, where


@presets
def test_the_review_ranks_the_sequences_as_recorded(game, preset):
    cases = [case for case in read_cases() if case[:2] == [game, preset] and "ranking" in case[-1]]
    assert cases
    for *where, recorded in cases:
        assert ranking_of(*position_of(*where)) == recorded["ranking"], where
