"""Checks the dice of a downloaded match with nothing of Thinnai's: python3 check_dice.py record.json"""

import hashlib
import hmac
import json
import sys
from pathlib import Path


def number(period: dict, text: str) -> int:
    return int.from_bytes(hmac.digest(bytes.fromhex(period["seed"]), text.encode(), "sha256"), "big")


record = json.loads(Path(sys.argv[1]).read_bytes())
actions, seats, players = record["actions"], record["seats"], len(record["players"])
periods = [{**record["dice"], "from": record.get("given", 0)}, *record["dice"].get("later", [])]
if "start" not in record and "given" not in record:
    assert number(periods[0], "first") % players == record["first"], "the wrong seat began"
for period, end in zip(periods, [*(later["from"] for later in periods[1:]), len(actions)], strict=True):
    seal = hashlib.sha256(bytes.fromhex(period["seed"])).hexdigest()
    assert seal == period["commitment"], "the seed is not the sealed one"
    counting = [""] * players
    for count, at in enumerate(at for at in range(period["from"], end) if actions[at].startswith(("roll", "throw"))):
        counting[seats[at]] = period["salts"][seats[at]]
        x = number(period, ":".join([str(count), *counting]))
        drawn = {
            "goose": f"roll {x % 36 // 6 + 1} {x % 6 + 1}",
            "barakatta": f"throw {(x % 64).bit_count() or 12}",
            "ashta_chamma": f"throw {(x % 16).bit_count() or 8}",
            "long": f"throw {x % 4 + x // 4 % 4 or 12}",
        }["long" if record["options"].get("dice") == "long" else record["game"]]
        assert actions[at] == drawn, f"action {at} should be {drawn}"
print("Every throw follows from the seed.")
