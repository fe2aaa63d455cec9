from .board import CowriePosition
from .game import Cowrie

__all__ = ["Cowrie", "CowriePosition"]
