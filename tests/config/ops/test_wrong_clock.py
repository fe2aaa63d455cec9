"""A clock that is wrong for a while, ahead or behind, deletes nothing and ends no login."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from config.ops import cleanup, trusted_time
from games.models import Upload
from games.rules import rules_for
from live.visitors import signed_out, user_of_session, visitor_of
from lobby.challenges import matchmaking
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.clock import run_for
from tests.support.matches import new_match
from tests.support.rooms import guest
from tests.support.sockets import client_for

pytestmark = pytest.mark.django_db
YEARS, MINUTE = timedelta(days=800), timedelta(minutes=1)
WHOLE = {"logins": 1, "guests": 2, "uploads": 1, "challenges": ["cancelled", "open"]}


def fill(asha):
    """One of each thing that is cleared away. Gives the browser of a guest who has played."""
    guest("Idle")
    new_match(asha, paati := guest("Paati"))
    challenges.cancel(challenges.create(asha, [], 2, game="goose").pk, asha)
    challenges.create(asha, [], 3, game="goose")
    Upload.objects.create(record="{}")
    return client_for(paati)


def left_by_the_worker():
    cleanup.expire_challenges()
    cleanup.delete_old_rows()
    return {
        "logins": Session.objects.count(),
        "guests": User.objects.filter(kind="guest").count(),
        "uploads": Upload.objects.count(),
        "challenges": sorted(Challenge.objects.values_list("state", flat=True)),
    }


def is_logged_in(browser):
    key = browser.cookies["sessionid"].value
    socket = visitor_of(user_of_session(key), key, {})
    return bool(socket.user_id) and not signed_out([socket]) and "Hello, Paati" in browser.get("/").text


@pytest.mark.parametrize("jump", [YEARS, -YEARS], ids=["ahead", "behind"])
def test_nothing_is_lost_during_a_jump_or_after_it(clock, asha, jump):
    trusted_time.advance()
    browser = fill(asha)
    for shift in (jump, -jump):
        clock.shift(shift)
        assert is_logged_in(browser)
        browser.session.save()
        run_for(clock, 10 * MINUTE)
        assert (left_by_the_worker(), is_logged_in(browser)) == (WHOLE, True)
    # Otherwise the browser's cookie would not be renewed in time.
    assert User.objects.get(nickname="Paati").last_login <= timezone.now()


def test_what_is_made_while_the_clock_is_behind_does_not_seem_old_later(clock, asha):
    trusted_time.advance()
    clock.shift(-YEARS)
    trusted_time.advance()
    browser = fill(asha)
    clock.shift(YEARS)
    assert is_logged_in(browser)
    run_for(clock, MINUTE)
    assert left_by_the_worker() == WHOLE


def test_a_long_stop_is_believed_once_the_clock_has_kept_to_it(clock, asha):
    trusted_time.advance()
    browser = fill(asha)
    clock.shift(YEARS)
    run_for(clock, trusted_time.TRIAL)
    assert left_by_the_worker() == WHOLE
    run_for(clock, trusted_time.TRIAL)
    assert not is_logged_in(browser)
    assert left_by_the_worker() == {"logins": 0, "guests": 0, "uploads": 0, "challenges": []}


def test_a_jump_at_the_end_of_a_trial_is_not_believed_with_it(clock):
    trusted_time.advance()
    clock.shift(timedelta(days=3))
    run_for(clock, 2 * trusted_time.TRIAL - 10 * MINUTE)
    clock.shift(YEARS)
    run_for(clock, 20 * MINUTE)
    assert timezone.now() - trusted_time.earliest() == YEARS


def test_after_a_jump_a_tables_host_has_time_to_be_seen_again(clock, ben):
    trusted_time.advance()
    table = matchmaking.play_now(ben, rules_for("goose"))
    clock.shift(YEARS)
    cleanup.expire_challenges()
    assert Challenge.objects.get(pk=table.pk).is_open
    clock.shift(MINUTE)
    cleanup.expire_challenges()
    assert not Challenge.objects.get(pk=table.pk).is_open
