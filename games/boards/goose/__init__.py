from .board import GooseBoard

BOARD = GooseBoard
