"""The lesson of each game."""

from .cowrie import ASHTA_CHAMMA, BARAKATTA, GATTI, THAYAM
from .goose import GOOSE

LESSONS = {"goose": GOOSE, "barakatta": BARAKATTA, "ashta_chamma": ASHTA_CHAMMA}
PRESET_LESSONS = {"thayam": THAYAM, "gatti": GATTI}
"""Each teaches only what is new in its preset."""
