"""Everything that changes a match."""

from .playing import Refused, play
from .starting import Entrant, start_match

__all__ = ["Entrant", "Refused", "play", "start_match"]
