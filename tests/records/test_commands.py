"""`thinnai replay` and `thinnai verify`, run as a user runs them."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from .command import ENVIRONMENT, GIVE_UP_AFTER, THINNAI, answers, run
from .samples import BARAKATTA, GOOSE, honest, line

pytestmark = pytest.mark.slow

PLAYING = {"over": False, "winner": None, "reason": None}
AFTER_GOOSE = PLAYING | {
    "squares": [0, 7],
    "waits": [0, 0],
    "held": [False, False],
    "turn": 0,
    "legal": ["roll"],
}
AFTER_BARAKATTA = PLAYING | {
    "coins": [[-1, -1], [-1, 0]],
    "killed": [False, False],
    "turn": 1,
    "throws_owed": 0,
    "throws": [4],
    "legal": ["move 4 from 0"],
}
HONEST = honest("goose", ["5eed", "1b"])
commands = pytest.mark.parametrize("command", ["replay", "verify"])


def test_replay_prints_the_last_position_of_a_file_saved_on_windows(tmp_path):
    file = tmp_path / "ஆட்டம் 1.json"
    file.write_text(json.dumps(GOOSE, indent=2), encoding="utf-16", newline="\r\n")
    assert answers("replay", file) == (0, [AFTER_GOOSE])


def test_replay_prints_a_line_for_each_line(tmp_path):
    file = tmp_path / "matches.jsonl"
    file.write_text(line(GOOSE) + line(BARAKATTA))
    assert answers("replay", file) == (0, [AFTER_GOOSE, AFTER_BARAKATTA])


def test_bad_records_get_errors_and_the_rest_go_on():
    text = line(GOOSE, actions=["roll 1 1", "roll 9 9"]) + "oops\n" + "[" * 9999 + "\n" + line(BARAKATTA)
    assert answers("replay", "-", stdin=text) == (
        1,
        [
            {"error": 'action 1 ("roll 9 9") is illegal: a die shows 1 to 6'},
            {"error": "not valid JSON at line 2, column 1: Expecting value"},
            {"error": "the record on line 3 is nested too deeply: the limit is 32 levels"},
            AFTER_BARAKATTA,
        ],
    )


def test_verify_counts_the_throws():
    assert answers("verify", "-", stdin=line(HONEST)) == (0, [{"verified": True, "throws": 12}])


def test_verify_names_a_forgery_and_goes_on():
    forged = line(HONEST, dice=HONEST["dice"] | {"seed": "00" * 32})
    assert answers("verify", "-", stdin=forged + line(HONEST)) == (
        1,
        [{"error": "the seed does not match the commitment"}, {"verified": True, "throws": 12}],
    )


@commands
@pytest.mark.parametrize("opening", [line(HONEST), '{"format": 1, "game": "goo\n'], ids=["sound", "cut"])
def test_each_line_on_a_pipe_is_answered_before_the_next_is_sent(command, opening):
    lines = [opening, line(HONEST), '{"format": 1,\n', line(HONEST).replace("\n", "\r\n")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([THINNAI, command, "-"], env=ENVIRONMENT, **pipes) as process,
    ):
        refused = []
        for text in lines:
            process.stdin.write(text.encode())
            process.stdin.flush()
            answer = reader.submit(process.stdout.readline)
            try:
                refused.append("error" in json.loads(answer.result(GIVE_UP_AFTER)))
            except TimeoutError:
                process.kill()
                raise
        rest, _ = process.communicate(timeout=GIVE_UP_AFTER)
    assert refused == [opening != line(HONEST), False, True, False]
    assert (rest, process.returncode) == (b"", 1)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_gets_an_error(tmp_path, name):
    status, (answer,) = answers("replay", tmp_path / name)
    assert status == 1
    assert answer["error"].startswith(f"cannot read {tmp_path / name}: ")


def test_a_file_of_arbitrary_bytes_gets_only_errors(tmp_path):
    file = tmp_path / "picture.png"
    file.write_bytes(b"\x89PNG\r\n" + bytes(range(256)))
    status, printed = answers("replay", file)
    assert (status, {key for answer in printed for key in answer}) == (1, {"error"})


def test_an_error_in_any_script_can_be_printed_on_any_terminal():
    _, (answer,) = answers("replay", "-", stdin=line(GOOSE, game="தாயம்\ud800"), PYTHONIOENCODING="ascii")
    assert 'unknown game "தாயம்\ud800"' in answer["error"]


def test_a_reader_that_has_gone_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed_pipe:
        done = run("replay", "-", stdin=line(GOOSE), stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (1, "")


def test_output_that_cannot_be_written_is_reported_in_one_line(tmp_path):
    file = tmp_path / "answers"
    file.touch()
    with file.open("rb") as read_only:
        done = run("replay", "-", stdin=line(GOOSE), stdout=read_only)
    (message,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert message.startswith("thinnai: cannot write the answer: ")


@commands
def test_without_a_file_the_usage_is_shown(command):
    done = run(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"usage: thinnai {command}")


@commands
def test_django_is_not_imported(command):
    done = run(command, "-", stdin=line(HONEST), PYTHONPROFILEIMPORTTIME="1")
    imported = {report.rpartition("|")[2].strip().partition(".")[0] for report in done.stderr.splitlines()}
    assert done.returncode == 0
    assert imported & {"games", "django", "channels"} == {"games"}
