"""A program that was written against a release still finds what it uses."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from . import surface

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


def fault_in(line):
    name, _, arguments = line.removesuffix(")").partition("(")
    owner, _, member = name.rpartition(".") if "." in name.partition(":")[2] else (name, "", "")
    try:
        thing = resolve_name(owner)
    except (ImportError, AttributeError):
        return "is gone"
    if member and member not in dir(thing):
        return "is gone"
    now = surface.arguments_of(getattr(thing, member, None) if member else thing)
    then = arguments.split(", ") if arguments else []
    if "(" not in line or now is None:
        return None
    are_kept = len(now) >= len(then) and all(new in (old, f"{old}=") for old, new in zip(then, now, strict=False))
    return None if are_kept and all(new.endswith("=") for new in now[len(then) :]) else f"now takes {now}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_public_name_takes_the_arguments_that_it_took(release):
    lines = (release / "names.txt").read_text().splitlines()
    assert len(lines) > 1000
    assert {line: fault for line in lines if (fault := fault_in(line))} == {}


@pytest.mark.parametrize("line", ["live.hub:nothing", "live.hub:Hub.nothing", "live.hub:tell(user)", "live.hub:tell()"])
def test_a_break_would_be_noticed(line):
    assert fault_in(line)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_route_flag_and_setting_is_still_there(release):
    assert set((release / "listed.txt").read_text().splitlines()) - set(surface.listed()) == set()
