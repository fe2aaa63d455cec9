"""The `thinnai` command."""

import argparse
import gc
import os
import shlex
import sys
from pathlib import Path
from pkgutil import resolve_name

# These need no database and no settings, so they start without Django.
PLAIN_COMMANDS = {
    "replay": "games.records.commands:replay_command",
    "verify": "games.records.commands:verify_command",
    "odds": "games.analysis.commands.odds_and_hint:odds_command",
    "hint": "games.analysis.commands.odds_and_hint:hint_command",
    "arena": "games.analysis.commands.arena:arena_command",
    "train": "games.analysis.commands.train:train_command",
}
USAGE = """\
usage: thinnai COMMAND [options]

  serve [--host H] [--port P]   run the site. --url URL gives its public address.
  replay FILE                   print the position that a record reaches
  verify FILE                   check a record's dice
  odds FILE                     print each seat's chance of winning
  hint [--level L] FILE         print what a bot would play
  arena [PLAYER] [RIVAL]        play bots against each other
  train                         retrain the expert's network
  worker                        run timed work apart from the servers
  backup FILE, restore FILE     save or load the whole site
  retire_keys                   stop accepting every earlier secret key
  audit                         replay every match against what is stored
  rebuild_scores                work out the rooms' score books again
  createsuperuser               make an admin
  changepassword NAME           set someone's password

Any other Django management command works too: `thinnai help` lists them.
"""


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    if name in ("-h", "--help"):
        print(USAGE, end="")
        return 0
    try:
        if name in PLAIN_COMMANDS:
            return int(resolve_name(PLAIN_COMMANDS[name])(arguments))
        return _manage(name, arguments)
    except KeyboardInterrupt:
        return 130


def _manage(name: str, arguments: list[str]) -> int:
    # Loading Django and migrating make many objects. At its usual pace, collecting garbage takes a fifth of the time.
    gc.set_threshold(10_000)
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    from . import file_permissions

    # A migration is source code, which the site's own user must be able to read whoever wrote it.
    if name not in ("makemigrations", "squashmigrations"):
        os.umask(file_permissions.OTHERS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if name == "serve":
        _set_address(arguments)
    try:
        # Loads the settings now. Django would hide an error in them until later, and then show a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        if not os.environ.get("THINNAI_DATA_DIR", "").strip():
            print(f"thinnai: THINNAI_DATA_DIR is not set, so this uses {settings.DATA_DIR}.", file=sys.stderr)
        file_permissions.make_private()
        execute_from_command_line(["thinnai", name, *arguments])
    except ImproperlyConfigured as error:
        print(f"thinnai: {error}", file=sys.stderr)
        return 1
    except DatabaseError as error:
        print(f"thinnai: the database cannot be used: {error}", file=sys.stderr)
        print(
            "Check DATABASE_URL, if it is set. A site that was never started needs `thinnai migrate`. If the database\n"
            f"is damaged, `thinnai restore --overwrite FILE` puts a backup in its place. See {settings.BACKUP_DIR}.",
            file=sys.stderr,
        )
        return 1
    return 0


def program() -> str:
    """Returns the shell command that runs `thinnai` on this site, from any folder."""
    from django.conf import settings

    if settings.COMMAND:
        return str(settings.COMMAND)
    script = Path(sys.argv[0]).absolute()
    if script.stem not in ("thinnai", "manage"):
        script = Path(sys.executable).with_name("thinnai")
    words = [sys.executable, str(script)] if script.suffix == ".py" else [str(script)]
    if os.name == "nt":
        return "& " + " ".join(f'"{word}"' for word in words)
    folder = f"THINNAI_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} " if os.environ.get("THINNAI_DATA_DIR") else ""
    return folder + shlex.join(words)


def _set_address(arguments: list[str]) -> None:
    """Copies `serve --url` to THINNAI_URL, because the settings are loaded before the command parses its arguments."""
    parser = argparse.ArgumentParser("thinnai serve", add_help=False)
    parser.add_argument("--url")
    if url := parser.parse_known_args(arguments)[0].url:
        os.environ["THINNAI_URL"] = url
