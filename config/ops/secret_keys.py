"""Stores the secret keys that a site has used, as files in its data folder. The settings import this module.

`secret-key` is the key in use, unless the environment gives one. Each `secret-key.<digest>` is still accepted. An empty
`retired-key.<digest>` stops a restore from bringing that key back.
"""

from collections.abc import Iterable
from pathlib import Path

from live.digests import digest

from . import atomic_files

CURRENT = "secret-key"


def _stored(folder: Path) -> dict[Path, str]:
    return {file: file.read_text("utf-8").strip() for file in folder.glob(f"{CURRENT}*")}


def retired(folder: Path) -> list[str]:
    """Returns the digests of the retired keys."""
    return sorted(file.suffix[1:] for file in folder.glob("retired-key.*"))


def fallbacks(folder: Path, current: str) -> list[str]:
    refused = retired(folder)
    return sorted(key for key in {*_stored(folder).values()} - {current, ""} if digest(key) not in refused)


def _write(file: Path, key: str) -> None:
    with atomic_files.atomic_write(file) as output:
        output.write(key.encode())


def use(folder: Path, key: str) -> None:
    _write(folder / CURRENT, key)


def remember(folder: Path, keys: Iterable[str]) -> list[Path]:
    """Stores keys that are to be accepted, apart from retired ones. Returns the files that it created."""
    wanted = {folder / f"{CURRENT}.{digest(key)}": key for key in keys if digest(key) not in retired(folder)}
    new = [file for file in wanted if not file.exists()]
    for file in new:
        _write(file, wanted[file])
    return new


def retire(folder: Path, digests: Iterable[str]) -> None:
    for each in digests:
        (folder / f"retired-key.{each}").touch(mode=0o600)
    for file, key in _stored(folder).items():
        if digest(key) in retired(folder):
            file.unlink()
