from .board import CowriePosition
from .game import Cowrie
