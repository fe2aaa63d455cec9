"""Checks the dice of a downloaded match with nothing of Thinnai's: python3 check_dice.py record.json"""

import hashlib
import hmac
import json
import sys
from pathlib import Path

record = json.loads(Path(sys.argv[1]).read_bytes())
seed, salts = bytes.fromhex(record["dice"]["seed"]), record["dice"]["salts"]
assert hashlib.sha256(seed).hexdigest() == record["dice"]["commitment"], "the seed is not the sealed one"


def number(text: str) -> int:
    return int.from_bytes(hmac.digest(seed, text.encode(), "sha256"), "big")


if "start" not in record and "given" not in record:
    assert number("first") % len(salts) == record["first"], "the wrong seat began"
counting, given = [""] * len(salts), record.get("given", 0)
throws = [(at, text) for at, text in enumerate(record["actions"]) if text.startswith(("roll", "throw"))]
for count, (at, action) in enumerate(throw for throw in throws if throw[0] >= given):
    counting[record["seats"][at]] = salts[record["seats"][at]]
    x = number(":".join([str(count), *counting]))
    drawn = {
        "goose": f"roll {x % 36 // 6 + 1} {x % 6 + 1}",
        "barakatta": f"throw {(x % 64).bit_count() or 12}",
    }
    assert action == drawn[record["game"]], f"action {at} should be {drawn[record['game']]}"
print("Every throw follows from the seed.")
