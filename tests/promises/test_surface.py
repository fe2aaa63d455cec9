"""A link, a script or a file of settings that was written for a release still works."""

from pathlib import Path

import pytest

from . import surface

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_route_flag_and_setting_is_still_there(release):
    promised = set((release / "listed.txt").read_text().splitlines())
    assert {"/healthz", "restore --overwrite", "THINNAI_URL"} <= promised
    assert promised - set(surface.listed()) == set()
