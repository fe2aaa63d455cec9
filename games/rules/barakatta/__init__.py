from .board import BarakattaPosition
from .game import Barakatta

__all__ = ["Barakatta", "BarakattaPosition"]
