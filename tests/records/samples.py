"""Records to test with. Their dice are worked out here, apart from the code under test."""

import hashlib
import hmac
import io
import json

from games.records import BadRecord, final_position, read_record, read_records
from games.rules import describe, rules_for

SEED = bytes(range(32))
GOOSE = {"format": 1, "game": "goose", "players": ["mala", "ravi"], "first": 1, "actions": ["roll 3 4"]}
BARAKATTA = GOOSE | {"game": "barakatta", "options": {"coins": 2}, "actions": ["throw 1", "throw 4"]}


def line(record, **changes):
    return json.dumps(record | changes) + "\n"


def without(record, *keys):
    return {key: value for key, value in record.items() if key not in keys}


def position_of(data):
    record = read_record(data)
    return describe(record.rules, final_position(record))


def read_all(content):
    """Each record in a file, or the message that takes its place."""
    source = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return [str(item) if isinstance(item, BadRecord) else item for item in read_records(source)]


def keyed(text):
    return int(hmac.new(SEED, text.encode(), hashlib.sha256).hexdigest(), 16)


def drawn(game, number):
    if game == "goose":
        return f"roll {number % 36 // 6 + 1} {number % 36 % 6 + 1}"
    return f"throw {f'{number % 64:b}'.count('1') or 12}"


def honest(game, salts, throws=12, given=(), start=None):
    """The record of a match in which the last seat resigns after this many throws."""
    rules, seats = rules_for(game), len(salts)
    first = keyed("first") % seats
    if given:
        # Copied actions bring their own first seat, which the seed has no say in.
        first = (first + 1) % seats
    position = rules.from_start(seats, start) if start else rules.initial(seats, first)
    for action in given:
        position, _ = rules.apply(position, action)
    actions, have_thrown, count = list(given), set(), 0
    while count < throws:
        action = rules.legal(position)[0]
        if action == rules.chance:
            have_thrown.add(position.turn)
            known = [salt if seat in have_thrown else "" for seat, salt in enumerate(salts)]
            action = drawn(game, keyed(f"{count}:{':'.join(known)}"))
            count += 1
        position, _ = rules.apply(position, action)
        actions.append(action)
    return {
        "format": 1,
        "game": game,
        "players": [f"player{seat}" for seat in range(seats)],
        **({"start": start} if start else {"first": first}),
        "actions": [*actions, f"resign {seats - 1}"],
        "given": len(given),
        "dice": {"commitment": hashlib.sha256(SEED).hexdigest(), "seed": SEED.hex(), "salts": list(salts)},
    }
