from .board import GoosePosition
from .game import Goose
