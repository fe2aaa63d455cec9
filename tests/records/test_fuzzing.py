"""Whatever is done to a record, the answer is a position or a BadRecord. FUZZ_ROUNDS makes the run longer."""

import io
import json
import os
import random

from games.records import BadRecord, final_position, read_records, verify

DICE = {"commitment": "0" * 64, "seed": "1" * 64, "salts": ["", "ab"]}
SOUND = [
    {
        "game": "goose",
        "actions": ["roll 6 3", "resign 1"],
        "start": {"squares": [1, 31], "held": [False, True], "waits": [0, 0], "turn": 0},
    },
    {
        "game": "barakatta",
        "options": {"coins": 2},
        "actions": ["throw 3", "move 3 from 0"],
        "start": {"coins": [[0, 4], [0, 19]], "killed": [False, False], "turn": 0},
    },
    {
        "game": "barakatta",
        "first": 1,
        "given": 1,
        "edition": 1,
        "actions": ["throw 12", "forfeit 12", "abort"],
    },
]
ODD = [
    None,
    True,
    -1,
    0,
    2,
    63,
    10**30,
    0.5,
    float("inf"),
    float("nan"),
    "",
    "\ud800",
    "²",
    "roll ٣ ٣",
    "resign 99",
    [],
    [[]],
    [None, None],
    {},
    {"": {}},
]


def changed(value, chance):
    if chance.random() < 0.03:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: changed(each, chance) for key, each in value.items() if chance.random() > 0.02}
    return [changed(each, chance) for each in value] if isinstance(value, list) else value


def damaged(chance):
    record = changed({"format": 1, "players": ["a", "b"], "dice": DICE, **chance.choice(SOUND)}, chance)
    data = bytearray(json.dumps(record, indent=chance.choice([None, 1])).encode(chance.choice(["utf-8", "utf-16"])))
    for _ in range(chance.choice([0, 0, 1, 3])):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.randrange(3)] = chance.choice([b"", b"\n", b'"', b"\\", b"{", b"]", chance.randbytes(2)])
    return bytes(data)


def test_no_damage_gives_any_other_error():
    chance, opened, refused = random.Random(0), 0, 0
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 4000))):
        for record in read_records(io.BytesIO(damaged(chance))):
            try:
                if isinstance(record, BadRecord):
                    raise record
                final_position(record)
                opened += 1
                verify(record)
            except BadRecord:
                refused += 1
    assert min(opened, refused) > 200
