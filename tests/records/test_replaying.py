import pytest

from games.records import BadRecord, read_record, replay

from .samples import BARAKATTA, GOOSE, position_of, without


def test_a_record_without_actions_stands_at_the_first_seats_turn():
    position = position_of(GOOSE | {"actions": []})
    assert (position["squares"], position["turn"]) == ([0, 0], 1)


def test_a_start_says_whose_turn_it_is():
    record = GOOSE | {"start": {"squares": [3, 4], "turn": 0}}
    assert position_of(record)["squares"] == position_of(without(record, "first"))["squares"] == [10, 4]


def test_the_house_rules_of_a_record_apply():
    record = GOOSE | {"options": {"occupied": "swap"}, "actions": ["roll 1 2", "roll 2 1"]}
    assert position_of(record)["squares"] == [3, 0]


def test_each_step_has_its_seat_tidy_action_events_and_position():
    steps = list(replay(read_record(BARAKATTA | {"actions": ["THROW  2", "throw 1"]})))
    assert [(step.number, step.seat, step.action) for step in steps] == [(0, 1, "throw 2"), (1, 0, "throw 1")]
    assert [event.kind for event in steps[1].events] == ["threw", "entered"]
    assert steps[1].position.coins == ((-1, 0), (-1, -1))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (["roll 1 7"], r'action 0 \("roll 1 7"\) is illegal: a die shows 1 to 6'),
        (["roll 1 2", "abort", "roll 1 2"], "action 2 .* the game is over"),
    ],
)
def test_an_illegal_action_is_named_with_its_index_from_0(actions, message):
    with pytest.raises(BadRecord, match=message):
        position_of(GOOSE | {"actions": actions})


def test_an_impossible_start_is_refused_even_without_actions():
    with pytest.raises(BadRecord, match="impossible start: seat 1 is on square 6"):
        position_of(GOOSE | {"start": {"squares": [0, 6], "turn": 0}, "actions": []})
