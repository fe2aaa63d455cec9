"""Short hashes. The settings import this module, so it must not import Django's models."""

import hashlib


def digest(text: str) -> str:
    """Returns the first 16 hex digits of the text's SHA-256. Results are stored, so this must not change."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]
