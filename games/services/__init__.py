"""Everything that changes a match."""

from .playing import play
from .refusals import Refused
from .starting import Entrant, start_match
