"""Compiles the catalogues as the package is built, so that no machine needs gettext to run it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Writes the .mo files into the checkout for an editable install.

        For a wheel, writes them to a temporary folder, because the checkout may be read-only.
        """
        self.scratch = TemporaryDirectory()
        for source in Path(self.root).glob("locale/*/LC_MESSAGES/django.po"):
            name = source.relative_to(self.root).with_suffix(".mo")
            compiled = Path(self.root if version == "editable" else self.scratch.name, name)
            compiled.parent.mkdir(parents=True, exist_ok=True)
            with source.open("rb") as text, compiled.open("wb") as output:
                write_mo(output, read_po(text, abort_invalid=True))
            if version != "editable":
                build_data["force_include"][str(compiled)] = name.as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
