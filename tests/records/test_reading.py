"""From JSON values to a record, and back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records import BadRecord, read_record

from .samples import BARAKATTA, GOOSE, honest, position_of, without

START = {"squares": [3, 19], "turn": 0}
DICE = {"commitment": "00", "salts": ["", "ab"]}


def test_a_short_record_is_written_back_with_its_edition_and_every_option():
    options = {"coins": 2, "corners": "safe", "gate": "wait", "entry": "up_to", "unspent": "reverse", "teams": "none"}
    options |= {"dice": "shells", "again": "usual", "doubles": "none", "passing": "free", "places": "first"}
    assert read_record(BARAKATTA).as_json() == BARAKATTA | {"edition": 1, "options": options}


@pytest.mark.parametrize(
    "data",
    [
        without(GOOSE, "first") | {"start": START},
        GOOSE | {"dice": DICE},
        honest("barakatta", ["0a", ""], given=["throw 5"]),
    ],
    ids=["start", "no seed", "given and seed"],
)
def test_writing_a_record_loses_nothing(data):
    record = read_record(data)
    written = json.loads(json.dumps(record.as_json()))
    assert without(written, "edition", "options") == data
    assert read_record(written) == record


def test_unknown_keys_are_ignored_at_every_level():
    extra = {"weather": {"rain": [1, None]}}
    data = GOOSE | extra | {"start": START | extra, "dice": DICE | extra}
    assert position_of(data)["squares"] == [10, 19]


def test_null_stands_for_an_optional_key_left_out():
    nulls = dict.fromkeys(["edition", "options", "start", "given", "dice"])
    assert read_record(GOOSE | nulls) == read_record(GOOSE)


def test_letter_case_and_spaces_do_not_matter():
    typed = {"game": " BARAKATTA", "options": {"Coins ": " 2"}, "actions": ["Throw  1 ", " THROW\t4"]}
    assert position_of(BARAKATTA | typed) == position_of(BARAKATTA)


@pytest.mark.parametrize("key", ["format", "game", "players", "first", "actions"])
def test_a_missing_key_is_named(key):
    with pytest.raises(BadRecord, match=f'"{key}" is missing'):
        read_record(without(GOOSE, key))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "game": None}, "format 2, which is newer than format 1"),
        ({"format": 0}, "there is no format 0"),
        ({"format": True}, '"format" must be a whole number, not true'),
        ({"game": "ludo"}, 'unknown game "ludo"'),
        ({"game": 1}, '"game" must be text'),
        ({"edition": 2}, "unknown edition 2"),
        ({"options": {"dice": 3}}, 'unknown option "dice"'),
        ({"options": {"maze_to": 1}}, 'option "maze_to" cannot be 1'),
        ({"options": []}, '"options" must be an object'),
        ({"players": ["mala"]}, 'goose takes 2 to 4 players, and "players" has 1'),
        ({"players": list("abcde")}, '"players" has 5'),
        ({"game": "barakatta", "players": list("abc"), "options": {"teams": "pairs"}}, "in pairs takes 4 players"),
        ({"stood_in": [99]}, "only numbers of actions"),
        ({"players": ["mala", 7]}, "player 1 must be text, not 7"),
        ({"first": 2}, '"first" must be a seat from 0 to 1, not 2'),
        ({"first": -1}, '"first" must be a seat'),
        ({"start": [0, 0]}, '"start" must be an object'),
        ({"actions": "roll 1 2"}, '"actions" must be a list'),
        ({"actions": ["roll 1 2", None]}, "action 1 must be text, not null"),
        ({"given": 2}, '"given" must be from 0 to the number of actions, 1'),
        ({"given": -1}, '"given" must be from 0'),
        ({"dice": DICE | {"salts": [""]}}, '"salts" must have one entry for each of the 2 players'),
        ({"dice": DICE | {"salts": ["", 5]}}, "salt 1 must be text"),
        ({"dice": without(DICE, "commitment")}, '"commitment" is missing'),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        read_record(GOOSE | change)


def test_a_record_has_at_most_50000_actions():
    assert len(read_record(GOOSE | {"actions": ["abort"] * 50_000}).actions) == 50_000
    with pytest.raises(BadRecord, match="50,001 actions, and the limit is 50,000"):
        read_record(GOOSE | {"actions": ["abort"] * 50_001})


def test_a_long_value_is_cut_short_in_a_message():
    with pytest.raises(BadRecord, match=r'^unknown game "x{56}\.\.\.: the games'):
        read_record(GOOSE | {"game": "x" * 10_000})


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 70) | st.floats() | st.text("roll 1²\0", max_size=8),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.sampled_from(["turn", "gate"]), values),
    max_leaves=5,
)
FULL_RECORDS = [
    GOOSE | {"start": START | {"waits": [0, 1], "held": [False, False]}, "dice": DICE, "given": 0},
    BARAKATTA | {"start": {"coins": [[0, 0], [-1, 4]], "killed": [False, True], "turn": 1}},
]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sampled_from(FULL_RECORDS), st.data(), JSON_VALUES)
def test_any_value_in_any_place_gives_a_position_or_a_message(record, data, value):
    holder = changed = json.loads(json.dumps(record))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or data.draw(st.booleans()):
            break
        holder = holder[key]
    holder[key] = value
    try:
        answer = position_of(changed)
    except BadRecord as error:
        answer = {"error": str(error)}
    assert answer.get("legal") or answer.get("error")
