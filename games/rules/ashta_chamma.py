"""Ashta Chamma: a board of five by five, four shells, and coins that begin on the start box."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from . import places
from .cowrie import Cowrie
from .cowrie.layout import Layout, shells
from .protocol import Options, OptionValue

FIVE = Layout(
    grid=(
        (10, 9, 8, 7, 6),
        (11, 18, 19, 20, 5),
        (12, 17, 24, 21, 4),
        (13, 16, 23, 22, 3),
        (14, 15, 0, 1, 2),
    ),
    safe=frozenset({0, 4, 8, 12, 24}),
    corners=frozenset(),
    dice=shells(4, all_black=8),
    throw_again=frozenset({4, 8}),
)


@dataclass(frozen=True)
class AshtaChamma(Cowrie):
    name: ClassVar[str] = "ashta_chamma"
    standard_layout: ClassVar[Layout] = FIVE
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {
        "coins": (4, 3, 2),
        "gate": ("lap", "wait"),
        "unspent": ("lose", "reverse"),
        "entry": ("none", "one", "high"),
        "third": ("counts", "void"),
        "doubles": ("none", "loose", "bound"),
        "passing": ("free", "wall"),
        "places": places.VALUES,
        "teams": ("none", "pairs"),
    }
    presets: ClassVar[Mapping[str, Options]] = {"standard": {}, "gatti": {"doubles": "bound", "passing": "wall"}}

    coins: int = 4
    gate: str = "lap"
    entry: str = "none"
    unspent: str = "lose"
