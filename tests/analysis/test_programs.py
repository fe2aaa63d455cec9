"""`thinnai arena --program`."""

import json
import re
import shlex
import sys

import psutil
import pytest

from games.analysis.commands.arena import arena_command
from games.records import final_position, read_records
from tests.support.server import ROOT, THINNAI
from tests.support.services import wait_until

pytestmark = pytest.mark.slow
SHORT = ["--preset", "short", "--games", "4"]


def python(script):
    return shlex.join([sys.executable, "-c", script])


def test_the_bot_in_the_manual_plays_and_its_games_are_saved(tmp_path, capsys):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/computer.md").read_text(), re.DOTALL)
    file = tmp_path / "games.jsonl"
    assert arena_command(["--program", python(script), "Random", *SHORT, "--games", "10", "--save", str(file)]) == 0
    with file.open("rb") as saved:
        records = list(read_records(saved))
    winners = [record.players[final_position(record).outcome.winner] for record in records]
    assert (
        f"program against random: {winners.count('program')} won, {winners.count('random')} lost"
        in capsys.readouterr().out
    )
    assert (len(records), len(script.splitlines()) <= 25) == (10, True)
    assert winners.count("program") > 5


def test_thinnai_hint_plays_through_a_pipe_as_it_does_directly(tmp_path):
    piped, direct = tmp_path / "piped", tmp_path / "direct"
    program = shlex.join([*THINNAI, "hint", "--level", "careful", "-"])
    assert arena_command(["--program", program, "easy", *SHORT, "--save", str(piped), "--move-time", "60"]) == 0
    assert arena_command(["careful", "easy", *SHORT, "--save", str(direct)]) == 0
    one, other = ([json.loads(line)["actions"] for line in file.read_text().splitlines()] for file in (piped, direct))
    assert one == other


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-program-here", "could not be started: No such file"),
        ("'unclosed", "could not be started: No closing quotation"),
        ("  ", "could not be started"),
        (python("raise SystemExit(3)"), "in game 1, at action .*ended with status 3, without answering"),
        (python("import os; input(); os.abort()"), "was killed by signal 6"),
        (python("input(); print('hello', flush=True); input()"), 'answered "hello", where one line such as'),
        (python("input(); print('[' * 99999, flush=True); input()"), "where one line such as"),
        (python("input(); print('{\"action\": 3}', flush=True); input()"), "where one line such as"),
        (
            python('input(); print(\'{"action": "throw 6"}\', flush=True); input()'),
            '"throw 6", which is illegal. It could',
        ),
    ],
)
def test_a_program_that_fails_is_explained(capsys, command, message):
    assert arena_command(["--program", command, *SHORT, "--move-time", "60"]) == 1
    assert re.search(message, capsys.readouterr().err)


def test_a_program_that_hangs_is_stopped_with_what_it_started(capsys, tmp_path):
    mark, file = f"sleeper-{tmp_path.name}", tmp_path / "games.jsonl"
    script = (
        f"import subprocess, sys; subprocess.run([sys.executable, '-c', 'import signal; signal.pause()', '{mark}'])"
    )
    assert arena_command(["--program", python(script), *SHORT, "--move-time", "0.1", "--save", str(file)]) == 1
    assert "gave no answer within 0.1 s" in capsys.readouterr().err
    assert json.loads(file.read_text())["actions"]
    wait_until(lambda: not [each for each in psutil.process_iter(["cmdline"]) if mark in (each.info["cmdline"] or ())])


def test_saved_games_are_never_written_over(capsys, tmp_path):
    (file := tmp_path / "games.jsonl").write_text("mine")
    assert arena_command(["easy", "easy", *SHORT, "--save", str(file)]) == 1
    assert ("File exists" in capsys.readouterr().err, file.read_text()) == (True, "mine")
