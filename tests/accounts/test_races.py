"""An account that changes while a match starts for it, and one with many matches."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import guests, lifecycle
from accounts.exceptions import NotPossible
from accounts.locks import AccountGone
from accounts.models import Kind, User
from games.models import Match, Seat
from games.services import Entrant, account_changes, start_match
from lobby.challenges import matchmaking
from lobby.challenges import services as challenges
from tests.conftest import PASSWORD
from tests.support.matches import append, fresh, new_match
from tests.support.pages import text
from tests.support.races import at_once
from tests.support.sockets import client_for

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

EXPECTED = (AccountGone, NotPossible)


def starts_for(user, other):
    """Every way in which a match can start for the user."""
    finished = append(new_match(user, other), "resign 0")
    matchmaking.rematch(finished.pk, other)
    return [
        partial(challenges.accept, challenges.create(other, [], 2, game="goose").pk, user),
        partial(challenges.accept, challenges.create(user, [], 2, game="goose").pk, other),
        partial(challenges.add_bot, challenges.create(user, [], 2, game="goose").pk, user),
        partial(matchmaking.rematch, finished.pk, user),
        partial(start_match, [Entrant.of(user), Entrant("Myna", None, bot="easy")], game="goose"),
    ]


def unexpected(results):
    return [each for each in results if isinstance(each, Exception) and not isinstance(each, EXPECTED)]


@pytest.mark.parametrize("is_racing", [True, False])
def test_no_match_keeps_the_name_of_an_account_that_is_being_deleted(transactional_db, ben, is_racing):
    for number in range(5):
        user = User.objects.create_user(f"leaving{number}")
        works = [partial(lifecycle.delete, user), starts_for(user, ben)[number]]
        assert unexpected(at_once(*works) if is_racing else [at_once(work)[0] for work in works]) == []
        assert not Seat.objects.filter(name__startswith="leaving").exists()
        assert not Match.objects.filter(seats__user=user, finished=None).exists()


@pytest.mark.parametrize("is_racing", [True, False])
def test_a_guest_can_sign_up_as_a_match_starts(transactional_db, ben, is_racing):
    for number in range(5):
        guest = User.objects.create_user(f"guest~{number}", kind=Kind.GUEST, nickname="Paati")
        member = User.objects.create_user(f"member{number}")
        works = [partial(guests.merge, User.objects.get(pk=guest.pk), member, True), starts_for(guest, ben)[number]]
        assert unexpected(at_once(*works) if is_racing else [at_once(work)[0] for work in works]) == []
        assert not Seat.objects.filter(is_guest=True).exists()
        assert set(member.seats.values_list("name", flat=True)) == {member.name}


def test_a_deletion_that_was_cut_short_is_finished_by_the_worker(asha, ben):
    matches = [new_match(asha, ben) for _ in range(account_changes.MATCH_BATCH + 1)]
    emptied = {"kind": Kind.DELETED, "is_active": False, "is_being_deleted": True}
    User.objects.filter(pk=asha.pk).update(**emptied, date_joined=timezone.now() - timedelta(minutes=3))
    lifecycle.finish_deletions()
    assert {(fresh(match).reason, match.seats.first().shown_name) for match in matches} == {
        ("resign", "Deleted player")
    }
    assert not User.objects.filter(is_being_deleted=True).exists()


def test_a_large_deletion_takes_the_name_away_at_once_and_resigns_the_rest_later(asha, ben, monkeypatch):
    monkeypatch.setattr(account_changes, "MOST_RESIGNED", 2)
    matches = [new_match(asha, ben) for _ in range(5)]
    lifecycle.delete(asha)
    assert {match.seats.first().shown_name for match in matches} == {"Deleted player"}
    assert [fresh(match).reason for match in matches].count("resign") == 2
    User.objects.update(date_joined=timezone.now() - timedelta(minutes=1))
    lifecycle.finish_deletions()
    assert {fresh(match).reason for match in matches} == {"resign"}
    assert not User.objects.filter(is_being_deleted=True).exists()


def test_of_two_names_that_look_alike_and_are_taken_at_once_only_one_passes(transactional_db):
    for number in range(5):
        clients = [Client(), Client(), client_for(User.objects.create_user(f"old{number}"))]
        works = [
            partial(clients[0].post, "/accounts/signup/", {"username": f"meena{number}", "password1": PASSWORD}),
            partial(clients[1].post, "/accounts/signup/", {"username": f"rneena{number}", "password1": PASSWORD}),
            partial(clients[2].post, "/settings/name/", {"name": f"m\u0435ena{number}"}),
        ]
        answers = at_once(*works)
        assert sorted(answer.status_code for answer in answers) == [200, 200, 302]
        assert sum("looks too much like" in text(answer) for answer in answers if answer.content) == 2


def test_a_deleted_name_is_in_no_session(asha, ben):
    for name in ("asha", "asha", "ben"):
        Client().post("/accounts/login/", {"login": name, "password": PASSWORD})

    def stored():
        return str([session.get_decoded() for session in Session.objects.all()])

    assert "asha" in stored()
    lifecycle.delete(asha)
    assert ("asha" in stored(), "ben" in stored()) == (False, True)
