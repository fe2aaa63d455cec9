"""When two names are the same, or look it."""

import pytest
from django.contrib.auth import get_user
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import lifecycle
from accounts.models import Kind, User
from accounts.names.lookalikes import looks_of, told_apart
from games.services import Entrant, start_match
from lobby.models import ChallengeSeat
from tests.conftest import PASSWORD
from tests.support.pages import text
from tests.support.sockets import client_for


def sign_up(name):
    return client_for(None).post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("അരു\u0d7a", "അരു\u0d23\u0d4d\u200d"),
        ("ആ\u0d7b\u0d4d\u0d31ണി", "ആ\u0d28\u0d4d\u0d31ണി"),
        ("ഗ\u0d57രി", "ഗ\u0d4cരി"),
        ("শর\u09ce", "শর\u09a4\u09cd\u200d"),
        ("\u0906शा", "\u0905\u093eशा"),
        ("सु\u0931\u094dया", "सु\u0930\u094d\u200dया"),
        ("\u0bb6\u0bcdரீ", "\u0bb8\u0bcdரீ"),
        ("\u0a06ਸ਼ਾ", "\u0a05\u0a3eਸ਼ਾ"),
        ("meena", "meena\ufe0f"),
        ("meena", "mee\u034fna"),
    ],
)
def test_every_encoding_of_a_name_is_one_person(client, asha, one, other):
    member = User.objects.create_user(one, password=PASSWORD)
    client_for(asha).post("/challenges/new/", {"game": "goose", "opponents": f"{other}, {one}"})
    assert [place.user for place in ChallengeSeat.objects.all()] == [asha, member]
    client.post("/accounts/login/", {"login": other, "password": PASSWORD})
    assert get_user(client) == member
    assert "already has" in text(sign_up(other), ".errorlist")


@pytest.mark.parametrize(
    ("taken", "new"), [("meena", "mеena"), ("meena", "MЕENA"), ("meena", "rneena"), ("Ian", "lan"), ("BOB", "B0B")]
)
@pytest.mark.both_databases
def test_a_name_that_looks_like_another_is_refused(asha, taken, new):
    User.objects.create_user(taken)
    assert "looks too much like" in text(sign_up(new), ".errorlist")
    assert "looks too much like" in text(client_for(asha).post("/settings/name/", {"name": new}), ".errorlist")


@pytest.mark.parametrize(
    ("taken", "new"), [("meena", "mina"), ("கமலா", "கமல்"), ("राम", "रमा"), ("ali", "all"), ("jose", "josé")]
)
def test_names_that_differ_are_both_given(db, taken, new):
    assert [sign_up(name).status_code for name in (taken, new)] == [302, 302]


def test_a_name_of_nothing_visible_is_refused(db):
    assert "begins with a letter" in text(sign_up("\u3164"), ".errorlist")


@settings(derandomize=True, max_examples=60, database=None)
@given(st.lists(st.sampled_from(["Paati", "paati", "Pааti", "Paati 2", "Guest", "Guest 3", "2"]), max_size=4))
def test_names_that_are_told_apart_never_look_alike(names):
    shown = told_apart(names)
    assert len({looks_of(name)[0] for name in shown}) == len(names)
    assert all(new.startswith(old) for old, new in zip(names, shown, strict=True))
    assert told_apart(shown) == shown


@pytest.mark.both_databases
def test_names_at_a_table_differ_however_they_came_to_clash(asha):
    one, two = (User.objects.create_user(f"guest~{n}", kind=Kind.GUEST, nickname="Paati") for n in (1, 2))
    match = start_match([Entrant.of(user) for user in (one, two, asha)], game="goose")

    def names():
        return [seat.shown_name for seat in match.seats.all()]

    assert names() == ["Paati", "Paati 2", "asha"]
    lifecycle.rename(two, "ASHA")
    assert names() == ["Paati", "ASHA 2", "asha"]
    lifecycle.rename(asha, "paati")
    assert names() == ["Paati 2", "ASHA 2", "paati"]
    for user in (one, two):
        lifecycle.delete(user)
    assert names() == ["Deleted player", "Deleted player 2", "paati"]
