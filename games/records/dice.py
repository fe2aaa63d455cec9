"""Dice that follow from a seed and the players' salts. docs/records.md gives the method."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence

SALT = re.compile(r"[0-9a-fA-F]{0,32}")


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def is_salt(text: str) -> bool:
    return SALT.fullmatch(text) is not None


def first_seat(seed: str, players: int) -> int:
    return _keyed(seed, "first") % players


def entropy(seed: str, throws_before: int, salts: Sequence[str]) -> int:
    """The number behind one throw. A seat that is not throwing and has not yet thrown has an empty salt."""
    return _keyed(seed, ":".join([str(throws_before), *salts]))


def _keyed(seed: str, text: str) -> int:
    return int.from_bytes(hmac.digest(bytes.fromhex(seed), text.encode(), "sha256"), "big")
