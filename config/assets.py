"""Templates and static files: where they are, and the compressed copy that the site serves."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic.compress import Compressor

_PACKAGE = Path(__file__).parent
# The wheel carries them inside this package, and a checkout beside it.
ROOT: Path = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def fingerprint() -> str:
    """Part of every static address, so that browsers can keep the files for ever."""
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted((ROOT / "static").rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def collect() -> None:
    """Fill STATIC_ROOT, once for each fingerprint. It appears whole or not at all."""
    target = Path(settings.STATIC_ROOT)
    if target.is_dir():
        return
    target.parent.mkdir(exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        for finder in get_finders():
            for name, storage in finder.list([]):
                copy = Path(scratch, "files", name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                if compressor.should_compress(name) and not name.startswith("admin"):
                    compressor.compress(str(copy))
        try:
            Path(scratch, "files").rename(target)
        except OSError:
            if not target.is_dir():
                raise
