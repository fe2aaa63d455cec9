import pytest

from games.records import dice
from games.rules import rules_for

from .samples import SEED, drawn, keyed


def test_each_new_seed_is_32_fresh_bytes():
    seeds = {dice.new_seed() for _ in range(20)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [32] * 20


def test_the_commitment_is_the_sha_256_of_the_seeds_bytes():
    assert dice.commitment_to("00" * 32) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


@pytest.mark.parametrize(
    ("throws_before", "salts", "text"),
    [(0, ["", ""], "0::"), (7, ["aB", ""], "7:aB:"), (120, ["", "1", "2f", ""], "120::1:2f:")],
)
def test_a_throw_is_keyed_on_its_number_and_every_seats_salt(throws_before, salts, text):
    assert dice.entropy(SEED.hex(), throws_before, salts) == keyed(text)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_seed_alone_picks_the_first_seat(players):
    assert dice.first_seat(SEED.hex(), players) == keyed("first") % players


@pytest.mark.parametrize("game", ["goose", "barakatta"])
def test_the_number_gives_the_dice_or_the_shells(game):
    numbers = [keyed(f"{count}::") for count in range(300)]
    assert [rules_for(game).draw(number) for number in numbers] == [drawn(game, number) for number in numbers]


@pytest.mark.parametrize("text", ["", "0", "aBc", "f" * 32])
def test_up_to_32_hex_digits_are_a_salt(text):
    assert dice.is_salt(text)


@pytest.mark.parametrize("text", ["f" * 33, "g", "a:b", "ab\n", " ab", "௧"])
def test_other_text_is_no_salt(text):
    assert not dice.is_salt(text)
