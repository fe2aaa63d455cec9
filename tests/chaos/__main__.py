"""Plays matches through real sockets while it breaks things, then checks that nothing was lost: `make chaos`."""

import argparse
import json
import os
import sys

import django

parser = argparse.ArgumentParser("python -m tests.chaos", description=__doc__)
parser.add_argument("--short", action="store_true", help="8 matches, and each quick fault once")
parser.add_argument("--default", action="store_true", help="one server on SQLite, not two on PostgreSQL and Redis")

if __name__ == "__main__":
    options = parser.parse_args()
    os.environ.pop("THINNAI_TEST_SERVER", None)
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_ON="" if options.default else "postgres")
    django.setup()

    from .run import run

    result = run(options.short, options.default)
    print(*result["failures"], json.dumps({**result, "failures": len(result["failures"])}), sep="\n")
    sys.exit(bool(result["failures"]))
