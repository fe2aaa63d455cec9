import pytest

from games.records import BadRecord, read_record, verify
from games.records.dice import commitment_to

from .samples import GOOSE, SEED, honest

SALTS = ["5eed", "C0FFEE"]
games = pytest.mark.parametrize("game", ["goose", "barakatta"])


def verified(data, **dice):
    return verify(read_record(data | {"dice": data["dice"] | dice}))


@pytest.mark.parametrize(
    ("game", "salts"),
    [("goose", SALTS), ("goose", ["", "1", "f" * 32, ""]), ("barakatta", SALTS), ("barakatta", ["", ""])],
)
def test_an_honest_match_verifies_and_only_its_throws_are_counted(game, salts):
    assert verified(honest(game, salts, throws=9)) == 9


def test_given_actions_are_left_out_of_the_dice():
    assert verified(honest("goose", SALTS, throws=5, given=["roll 1 1", "roll 1 2", "roll 1 1"])) == 5


@pytest.mark.parametrize("turn", [0, 1])
def test_the_seed_does_not_pick_the_first_seat_of_a_start(turn):
    assert verified(honest("goose", SALTS, throws=5, start={"squares": [3, 4], "turn": turn})) == 5


def test_case_and_spaces_in_actions_seed_and_commitment_do_not_matter():
    record = honest("barakatta", SALTS)
    record["actions"] = [f" {action.upper()} " for action in record["actions"]]
    assert verified(record, **{key: f" {record['dice'][key].upper()}" for key in ("seed", "commitment")}) == 12


@games
def test_any_changed_throw_is_caught_by_its_index(game):
    record = honest(game, SALTS)
    others = {"roll": ["roll 1 1", "roll 1 2"], "throw": ["throw 2", "throw 3"]}
    throws = [(index, action) for index, action in enumerate(record["actions"]) if action.split()[0] in others]
    assert len(throws) == 12
    for index, action in throws:
        forged = next(other for other in others[action.split()[0]] if other != action)
        actions = [*record["actions"][:index], forged]
        with pytest.raises(BadRecord, match=f'action {index} is "{forged}", but .* give "{action}"'):
            verified(record | {"actions": actions})


@pytest.mark.parametrize(
    "tamper",
    [
        lambda actions: actions[:3] + actions[4:],
        lambda actions: actions[:4] + actions[3:],
        lambda actions: actions[:3] + actions[4:2:-1] + actions[5:],
    ],
    ids=["removed", "repeated", "reordered"],
)
def test_a_roll_out_of_its_place_is_caught(tamper):
    record = honest("goose", SALTS)
    with pytest.raises(BadRecord, match=r'action [34] is "roll'):
        verified(record | {"actions": tamper(record["actions"])})


@games
@pytest.mark.parametrize("salts", [["5eee", "C0FFEE"], ["5eed", ""], ["5eed", "c0ffee"], SALTS[::-1]])
def test_a_changed_salt_is_caught(game, salts):
    with pytest.raises(BadRecord, match="but the seed and salts give"):
        verified(honest(game, SALTS), salts=salts)


@games
def test_a_changed_first_seat_is_caught(game):
    record = honest(game, SALTS)
    with pytest.raises(BadRecord, match=f"the first seat is .*, but the seed gives {record['first']}"):
        verified(record | {"first": 1 - record["first"]})


def test_passing_off_a_throw_as_given_is_caught():
    with pytest.raises(BadRecord, match="but the seed and salts give"):
        verified(honest("goose", SALTS) | {"given": 1})


def test_another_seed_with_its_own_commitment_is_caught():
    with pytest.raises(BadRecord, match="but the seed"):
        verified(honest("goose", SALTS), seed="ab" * 32, commitment=commitment_to("ab" * 32))


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ({"seed": "ab" * 32}, "the seed does not match the commitment"),
        ({"commitment": "ab" * 32}, "the seed does not match the commitment"),
        ({"seed": SEED.hex()[:-1]}, "64 hex digits"),
        ({"seed": "zz" * 32}, "64 hex digits"),
        ({"seed": None}, "no seed, which is only given out once the match is over"),
        ({"salts": ["5eed", "a:b"]}, "the salt of seat 1 must be at most 32 hex digits"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(dice, cause):
    with pytest.raises(BadRecord, match=cause):
        verified(honest("goose", SALTS), **dice)


def test_an_illegal_move_fails_although_every_throw_is_right():
    record = honest("barakatta", SALTS)
    actions = [*record["actions"][:-1], "move 3 from 40"]
    with pytest.raises(BadRecord, match=f"action {len(actions) - 1} .* is illegal"):
        verified(record | {"actions": actions})


def test_a_record_without_dice_cannot_be_verified():
    with pytest.raises(BadRecord, match='no "dice"'):
        verify(read_record(GOOSE))
