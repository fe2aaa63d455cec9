"""Argument types and checks that the commands share."""

import argparse
from collections.abc import Callable

from games.rules import GAMES

GAMES_WITH_CHOICES = tuple(name for name, game in GAMES.items() if game.has_choices)


def check_preset(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.preset not in (presets := GAMES[options.game].presets):
        parser.error(f"{options.game} has no preset {options.preset!r}: choose from {', '.join(presets)}")


def plain(text: str) -> str:
    """Turns "Ashta-Chamma" into "ashta_chamma"."""
    return "_".join(text.lower().replace("-", " ").split())


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return number
