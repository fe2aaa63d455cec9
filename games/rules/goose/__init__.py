from .board import GoosePosition
from .game import Goose

__all__ = ["Goose", "GoosePosition"]
