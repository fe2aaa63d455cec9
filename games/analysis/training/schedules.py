"""How many games each network is trained on, and of which kinds. This module needs no Numba."""

from typing import NamedTuple


class Kind(NamedTuple):
    preset: str
    """Empty for house rules drawn at random."""
    players: int
    in_pairs: bool = False


class Schedule(NamedTuple):
    games: int
    """How many games the network learns from."""
    shares: dict[Kind, float]
    """The share of those games that is of each kind."""


GAMES_TO_REFINE, GAMES_TO_REFINE_STANDARD = 300_000, 600_000
# A game at a larger table takes several times as long as one for two, and teaches that much more.
SCHEDULES = {
    "barakatta": Schedule(
        2_200_000,
        {
            Kind("standard", 2): 0.74,
            Kind("open", 2): 0.07,
            Kind("short", 2): 0.07,
            Kind("quick", 2): 0.01,
            Kind("", 2): 0.03,
            Kind("short", 3): 0.01,
            Kind("short", 4): 0.025,
            Kind("short", 4, in_pairs=True): 0.025,
            **dict.fromkeys([Kind("", 3), Kind("", 4), Kind("", 4, in_pairs=True)], 0.0035),
            **dict.fromkeys([Kind("standard", 3), Kind("standard", 4), Kind("standard", 4, in_pairs=True)], 0.0035),
        },
    ),
    "ashta_chamma": Schedule(
        400_000,
        {
            Kind("standard", 2): 0.45,
            Kind("", 2): 0.1,
            Kind("standard", 3): 0.08,
            Kind("standard", 4): 0.14,
            Kind("standard", 4, in_pairs=True): 0.14,
            **dict.fromkeys([Kind("", 3), Kind("", 4), Kind("", 4, in_pairs=True)], 0.03),
        },
    ),
}
FAMILY_SCHEDULES = {
    game: Schedule(
        games,
        {
            Kind(preset, 2): share,
            Kind("", 2): 0.9 - share,
            **dict.fromkeys([Kind(preset, 3), Kind(preset, 4), Kind(preset, 4, in_pairs=True)], 0.013),
            **dict.fromkeys([Kind("", 3), Kind("", 4), Kind("", 4, in_pairs=True)], 0.02),
        },
    )
    for game, preset, share, games in [("barakatta", "thayam", 0.6, 360_000), ("ashta_chamma", "gatti", 0.3, 160_000)]
}
"""For the networks that play by `features.FAMILY_RULES`. Each goes on from its game's own network."""
