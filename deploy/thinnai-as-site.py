#!/opt/thinnai/bin/python -I
"""For /usr/local/bin/thinnai. Runs a command as the site of thinnai@.service: as its user, with its settings.

The site's user may not be able to open a file of root's. So this opens the file of `backup` and `restore`, and the
site uses it as standard output or input.
"""

import os
import pwd
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from config.ops.cli import PLAIN_COMMANDS

PROGRAM, USER = "/opt/thinnai/bin/thinnai", "thinnai"
SETTINGS, DATA_DIR = Path("/etc/thinnai.env"), "/var/lib/thinnai"


def environment() -> dict[str, str]:
    """Returns the site's variables, read as systemd does: NAME=value, perhaps in quotes, with nothing expanded."""
    ours = ("THINNAI_", "DATABASE_URL", "REDIS_URL", "TMPDIR")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    variables |= {"HOME": DATA_DIR, "THINNAI_DATA_DIR": DATA_DIR, "THINNAI_COMMAND": "/usr/local/bin/thinnai"}
    for line in SETTINGS.read_text("utf-8").splitlines():
        name, sign, value = map(str.strip, line.partition("="))
        if sign and name.isidentifier():
            variables[name] = value[1:-1] if value[:1] == value[-1:] and value.startswith(("'", '"')) else value
    return variables


def run(arguments: list[str], stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None) -> int:
    user, switch = pwd.getpwnam(USER), dict[str, Any]()
    if os.geteuid() != user.pw_uid:
        switch = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": os.getgrouplist(USER, user.pw_gid)}
    # Ctrl+C reaches the command too, and it decides what that means.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PROGRAM, *arguments], env=environment(), stdin=stdin, stdout=stdout, **switch)


def back_up(file: Path, flags: list[str]) -> int:
    if file.exists() and "--overwrite" not in flags:
        sys.exit(f"{file} exists. Choose another name, or add --overwrite.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name}.") as scratch:
        with (draft := Path(scratch, file.name)).open("wb") as output:
            if status := run(["backup", "-", *flags], stdout=output):
                return status
            os.fsync(output.fileno())
        draft.replace(file)
    print(f"Wrote {file}. Keep it private: it holds the seeds of unfinished matches.")
    return 0


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in PLAIN_COMMANDS:
        return subprocess.call([PROGRAM, *arguments])
    if os.geteuid() not in (0, pwd.getpwnam(USER).pw_uid):
        sys.exit("Run this as root, so that it can act as the site.")
    os.umask(0o077)
    command, *rest = arguments
    flags, names = [each for each in rest if each.startswith("-")], [each for each in rest if not each.startswith("-")]
    if command == "backup" and len(names) == 1:
        return back_up(Path(names[0]), flags)
    if command == "restore" and len(names) == 1:
        with open(names[0], "rb") as file:
            return run(["restore", "-", *flags], stdin=file)
    return run(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"thinnai: {error}")
