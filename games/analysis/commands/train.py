"""`thinnai train`."""

import argparse
import os
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tqdm import tqdm

from games.analysis.cowrie.features import family_rules_of
from games.analysis.cowrie.network import FAMILIES, trained, weights_of
from games.rules import GAMES, rules_for

from ..training.schedules import FAMILY_SCHEDULES, GAMES_TO_REFINE, GAMES_TO_REFINE_STANDARD, SCHEDULES
from .arguments import GAMES_WITH_CHOICES, at_least, check_preset, plain


def train_command(arguments: list[str]) -> int:
    """Teach the expert's network for one board from nothing, or refine it for one preset, by self-play."""
    parser = argparse.ArgumentParser("thinnai train", description=train_command.__doc__)
    parser.add_argument(
        "--game", type=plain, choices=GAMES_WITH_CHOICES, default="barakatta", help="default: barakatta"
    )
    parser.add_argument("--preset", type=plain, help="go on from the board's network, with this preset for two alone")
    parser.add_argument("--families", action="store_true", help="go on from the board's network, with family rules")
    parser.add_argument("--games", type=at_least(1), help="default: as many as the expert's own network had")
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: 1")
    parser.add_argument("--output", type=Path, help="default: the weights that the expert uses")
    options = parser.parse_args(arguments)
    if options.preset:
        check_preset(parser, options)
        rules: Any = rules_for(options.game, GAMES[options.game].presets[options.preset])
        if options.families or family_rules_of(rules):
            parser.error("one network plays all the family rules: use --families with no --preset")
    if options.families:
        options.preset, options.games = FAMILIES, options.games or FAMILY_SCHEDULES[options.game].games
    refining = GAMES_TO_REFINE_STANDARD if options.preset == "standard" else GAMES_TO_REFINE
    options.games = options.games or (refining if options.preset else SCHEDULES[options.game].games)
    options.output = options.output or weights_of(options.game, options.preset or "")
    if find_spec("numba") is None:
        print("thinnai: training needs Numba. Install it with `pip install numba`.", file=sys.stderr)
        return 1
    if options.output.is_dir() or not os.access(options.output.parent / ".", os.W_OK):
        print(f"thinnai: cannot write {options.output}. Choose a file with --output.", file=sys.stderr)
        return 1
    from games.analysis.training.learning import refine, train

    with tqdm(total=options.games, unit="game", mininterval=1) as bar:
        how = options.games, options.seed, bar.update, options.game
        network = refine(trained(options.game), *how, options.preset) if options.preset else train(*how)
    try:
        network.save(options.output)
    except OSError as error:
        print(f"thinnai: cannot write {options.output}: {error.strerror}", file=sys.stderr)
        return 1
    print(f"Wrote {options.output} after {options.games} games and {time.process_time():.0f} s of CPU.")
    return 0
