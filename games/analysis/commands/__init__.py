"""The `thinnai` commands for odds, bots and training. They need no database and no settings."""

from .arena import arena_command
from .odds_and_hint import hint_command, odds_command
from .train import train_command

__all__ = ["arena_command", "hint_command", "odds_command", "train_command"]
