"""The examples and the table of house rules in docs/records.md are true."""

import json
import re
from pathlib import Path

import pytest

from games.rules import GAMES

from .command import answers

PAGE = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_the_example_record_gives_the_output_shown(command, tmp_path):
    file = tmp_path / "match.json"
    file.write_text(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
    shown = re.search(rf"^\$ thinnai {command} match\.json\n(.*)$", PAGE, re.MULTILINE)[1]
    assert answers(command, file) == (0, [json.loads(shown)])


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_listed_with_its_values(game):
    for option, values in GAMES[game].house_rules.items():
        listed = ", ".join(f"`{json.dumps(value)}`" for value in values)
        assert f"| `{option}` | {listed} |" in PAGE
