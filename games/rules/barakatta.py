"""Barakatta: a board of seven by seven, six shells, and coins that begin at home."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from . import places
from .cowrie import Cowrie
from .cowrie.layout import Layout, shells
from .protocol import Options, OptionValue

SEVEN = Layout(
    grid=(
        (15, 14, 13, 12, 11, 10, 9),
        (16, 28, 29, 30, 31, 32, 8),
        (17, 27, 42, 43, 44, 33, 7),
        (18, 26, 41, 48, 45, 34, 6),
        (19, 25, 40, 47, 46, 35, 5),
        (20, 24, 39, 38, 37, 36, 4),
        (21, 22, 23, 0, 1, 2, 3),
    ),
    safe=frozenset({0, 6, 12, 18, 24, 28, 32, 36, 48}),
    corners=frozenset({3, 9, 15, 21}),
    dice=shells(6, all_black=12),
    throw_again=frozenset({1, 5, 6, 12}),
    bring_on=frozenset({1, 5, 6}),
)


@dataclass(frozen=True)
class Barakatta(Cowrie):
    name: ClassVar[str] = "barakatta"
    standard_layout: ClassVar[Layout] = SEVEN
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {
        "coins": (6, 4, 3, 2),
        "corners": ("safe", "plain"),
        "gate": ("wait", "lap"),
        "entry": ("up_to", "exact", "one", "one_five", "none"),
        "unspent": ("reverse", "lose"),
        "dice": ("shells", "long"),
        "again": ("usual", "high"),
        "doubles": ("none", "loose", "bound"),
        "passing": ("free", "wall"),
        "places": places.VALUES,
        "teams": ("none", "pairs"),
    }
    presets: ClassVar[Mapping[str, Options]] = {
        "standard": {},
        "open": {"corners": "plain"},
        "short": {"coins": 3, "corners": "plain", "gate": "lap", "unspent": "lose"},
        "thayam": {"coins": 4, "corners": "plain", "dice": "long", "entry": "one_five", "unspent": "lose"},
        "quick": {"coins": 3, "gate": "lap", "unspent": "lose"},
    }
