"""`thinnai arena`."""

import argparse
import json
import statistics
import sys
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from games.analysis.arena import PLAYERS, PROGRAM, Arena, calibration, percentile, wilson
from games.analysis.programs import Program, ProgramFailed
from games.rules import GAMES, BadOption, rules_for

from .arguments import GAMES_WITH_CHOICES, at_least, check_preset, plain


def arena_command(arguments: list[str]) -> int:
    """Play one bot against another, which takes all the other sides. The first move goes round."""
    parser = argparse.ArgumentParser("thinnai arena", description=arena_command.__doc__)
    parser.add_argument("player", nargs="?", type=plain, choices=PLAYERS, help="default: expert")
    parser.add_argument("rival", nargs="?", type=plain, choices=PLAYERS, help="default: careful")
    parser.add_argument("--program", metavar="COMMAND", help="a bot of your own, in the first player's place")
    parser.add_argument("--move-time", type=_seconds, default=5, metavar="SECONDS", help="for a program. default: 5")
    parser.add_argument("--save", type=Path, metavar="FILE", help="a new file for the games' records, one on each line")
    parser.add_argument("--games", type=at_least(1), default=200, help="default: 200")
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: 1")
    parser.add_argument(
        "--game", type=plain, choices=GAMES_WITH_CHOICES, default="barakatta", help="default: barakatta"
    )
    parser.add_argument("--preset", type=plain, default="standard", help="default: standard")
    parser.add_argument("--seats", type=int, help="default: 2, or 4 with --option teams=pairs")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="a house rule")
    parser.add_argument("--calibration", action="store_true", help="compare the estimates with the results")
    options = parser.parse_args(arguments)
    check_preset(parser, options)
    try:
        changes = dict(option.lower().partition("=")[::2] for option in options.option)
        rules = rules_for(options.game, {**GAMES[options.game].presets[options.preset], **changes})
    except BadOption as error:
        parser.error(str(error))
    if (seats := rules.table_sizes[0] if options.seats is None else options.seats) not in rules.table_sizes:
        parser.error(f"--seats must be {' or '.join(map(str, rules.table_sizes))} under these rules")
    players = options.player or "expert", options.rival or "careful"
    if options.program is not None:
        if options.rival:
            parser.error("with --program, name only its rival")
        players = PROGRAM, options.player or "careful"
    arena = Arena(rules, players, options.seed, options.calibration, seats=seats)
    fault = _play_all(arena, options)
    if arena.winners:
        _print_score(arena)
    if fault:
        print(f"thinnai: {fault}.", file=sys.stderr)
    elif options.calibration:
        _print_calibration(arena)
    return int(bool(fault))


def _play_all(arena: Arena, options: argparse.Namespace) -> str:
    """Returns the error that stopped the games early, or an empty string."""
    try:
        with ExitStack() as stack:
            if options.program is not None:
                arena.program = stack.enter_context(Program(options.program, options.move_time))
            saved = stack.enter_context(options.save.open("x")) if options.save else None
            for _ in stack.enter_context(tqdm(range(options.games), unit="game", leave=False, mininterval=1)):
                try:
                    arena.play()
                finally:
                    if saved and arena.record:
                        print(json.dumps(arena.record.as_json()), file=saved, flush=True)
    except ProgramFailed as error:
        where = f"in game {len(arena.winners) + 1}, at action {len(arena.record.actions)}, " if arena.record else ""
        return f"{where}the program {error}"
    except OSError as error:
        return f"cannot write {options.save}: {error.strerror}"
    return ""


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError("must be more than 0, and at most 3600")
    return float(text)


def _print_score(arena: Arena) -> None:
    games = len(arena.winners)
    won, lost, drawn = (arena.winners.count(winner) for winner in (0, 1, None))
    print(f"{' against '.join(arena.players)}: {won} won, {lost} lost, {drawn} drawn")
    part = "half" if arena.even_share == 0.5 else "an even share"
    for name, share in (
        ("wins", won / games),
        (f"score, with a draw as {part}", (won + drawn * arena.even_share) / games),
    ):
        low, high = wilson(share, games)
        print(f"{name}: {share:.1%} (95% interval {low:.1%} to {high:.1%})")
    if arena.seats > 2:
        print(f"an even share: {arena.even_share:.1%}")
    for player, seconds in zip(arena.players, arena.seconds, strict=True):
        if seconds:
            mean, p99, most = (1000 * s for s in (statistics.fmean(seconds), percentile(seconds, 99), max(seconds)))
            times = f"mean {mean:.2f} ms, p99 {p99:.1f} ms, most {most:.0f} ms"
            print(f"{player}: {len(seconds)} decisions, {'wait' if player == PROGRAM else 'CPU'} {times}")


def _print_calibration(arena: Arena) -> None:
    print("\nestimate  forecasts  predicted  happened  gap in points")
    for number, forecasts, predicted, happened, error in calibration(arena.forecasts):
        band, gap = f"{10 * number}-{10 * number + 10}%", 100 * (happened - predicted)
        print(f"{band:>8}  {forecasts:9}  {predicted:9.1%}  {happened:8.1%}  {gap:+.1f} +/- {100 * error:.1f}")
