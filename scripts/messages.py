"""`make messages`: Django's makemessages, on the current folder. The admin and /host/ stay in English."""

import sys
from pathlib import Path

import django
from babel.messages.plurals import get_plural
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

from .translator_notes import add_notes

LEFT_OUT = ["admin.py", "*/admin/*", "*/host/*", "benchmarks", "node_modules", "scripts", "tests", "requirements.txt"]
FAULTS = ["Fault", "UnknownGame", "BadOption", "ImpossibleStart", "IllegalAction", "BadRecord", "BadAction"]
"""The first argument of each is a message. See games.rules.errors."""


class MakeMessages(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, *(f"--keyword={name}" for name in FAULTS)]


def create_catalogue(language: str) -> None:
    """Creates an empty catalogue. Django would leave the plural forms blank for a language that it does not know."""
    file = Path("locale", language, "LC_MESSAGES/django.po")
    file.parent.mkdir(parents=True, exist_ok=True)
    headers = {
        "Project-Id-Version": "Thinnai",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": get_plural(language).plural_forms,
    }
    with file.open("x") as output:
        output.write('msgid ""\nmsgstr ""\n' + "".join(f'"{name}: {value}\\n"\n' for name, value in headers.items()))


if __name__ == "__main__":
    settings.configure()
    django.setup()
    for each in sys.argv[1:]:
        create_catalogue(each)
    options = {"add_location": "file", "no_obsolete": True, "no_wrap": True, "verbosity": 0}
    call_command(MakeMessages(), all=True, ignore_patterns=LEFT_OUT, **options)
    for catalogue in Path("locale").glob("*/LC_MESSAGES/django.po"):
        add_notes(catalogue)
