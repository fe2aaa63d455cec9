from .board import BarakattaBoard

BOARD = BarakattaBoard
