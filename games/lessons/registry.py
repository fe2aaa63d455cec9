"""The lesson of each game."""

from .cowrie import ASHTA_CHAMMA, BARAKATTA
from .goose import GOOSE

LESSONS = {"goose": GOOSE, "barakatta": BARAKATTA, "ashta_chamma": ASHTA_CHAMMA}
