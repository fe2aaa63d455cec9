"""Running the installed `thinnai` command."""

import json
import os
import shutil
import subprocess
import sysconfig

THINNAI = shutil.which("thinnai", path=sysconfig.get_path("scripts")) or "thinnai"
# Without these, the command can lean neither on settings nor on Python to flush for it.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("DJANGO_", "THINNAI_", "PYTHONUNBUFFERED"))
}
GIVE_UP_AFTER = 60


def run(*arguments, stdin="", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [THINNAI, *arguments],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=ENVIRONMENT | environment,
        timeout=GIVE_UP_AFTER,
    )


def answers(*arguments, **options):
    """The exit status and each printed line, of a run that must have nothing to say on standard error."""
    done = run(*arguments, **options)
    assert done.stderr == ""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]
