import os
import shutil
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests.support.server import ROOT


@pytest.fixture(scope="session")
def marked(tmp_path_factory):
    """An empty catalogue of what the code marks now."""
    if not shutil.which("xgettext"):
        pytest.skip("Needs gettext: `apt install gettext`, or your system's equivalent.")
    copy = tmp_path_factory.mktemp("messages")
    for folder in ("accounts", "config", "games", "live", "lobby", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "*.npz"))
    variables = {**os.environ, "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-m", "scripts.messages", "am"], cwd=copy, env=variables, check=True)
    with (copy / "locale/am/LC_MESSAGES/django.po").open("rb") as file:
        return read_po(file)
