"""`thinnai odds` and `thinnai hint`."""

from typing import Any

from games.analysis.bots import choose
from games.analysis.levels import LEVELS
from games.analysis.odds import odds
from games.records import BadRecord, Record, final_position
from games.records.commands import answer_each, file_parser

from .arguments import plain

NOTHING_TO_PLAY = "the game is over, so there is nothing to play"


def odds_command(arguments: list[str]) -> int:
    """Print each seat's chance of winning after each record's last action."""

    def answer(record: Record) -> dict[str, Any]:
        wins, draw, exact, error = odds(record.rules, final_position(record))
        # The key "error" is kept for a bad record.
        return {"wins": wins, "draw": draw, "exact": exact} | ({"margin": error} if error else {})

    return answer_each(file_parser("odds", odds_command.__doc__).parse_args(arguments).file, answer)


def hint_command(arguments: list[str]) -> int:
    """Print what a bot would do after each record's last action."""
    parser = file_parser("hint", hint_command.__doc__)
    parser.add_argument("--level", type=plain, choices=LEVELS, default="expert", help="default: expert")
    options = parser.parse_args(arguments)

    def answer(record: Record) -> dict[str, Any]:
        position = final_position(record)
        if position.outcome:
            raise BadRecord(NOTHING_TO_PLAY)
        return {"action": choose(record.rules, position, options.level)}

    return answer_each(options.file, answer)
