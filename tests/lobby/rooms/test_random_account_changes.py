"""Any order of joining, leaving, logging in and out, recovering and deleting, in three browsers."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import combinations

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.test import Client
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from accounts.models import User
from games.models import Match, Result, Seat
from lobby.models import Entry, Merge, Pairing, PlaceRequest, Score
from lobby.rooms import handover, room_matches, scorebook
from tests.conftest import PASSWORD
from tests.support.matches import append
from tests.support.rooms import again, championship_of, room_of, terms, work
from tests.support.sockets import client_for

BROWSER, NUMBER = st.integers(0, 2), st.integers(0, 7)


def pick(rows, number):
    rows = list(rows.order_by("pk"))
    return rows[number % len(rows)] if rows else None


def owners():
    return dict(Score.objects.values_list("pk", "resident__user")), dict(Seat.objects.values_list("pk", "user"))


class Family(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.exit = ExitStack()
        self.exit.enter_context(transaction.atomic())
        self.exit.callback(transaction.set_rollback, True)
        self.winners = {}
        """The seat that won each finished match, as the test played it."""

    def teardown(self):
        self.exit.close()

    @initialize(system=st.sampled_from(["round_robin", "knockout"]), lots=st.randoms())
    def three_guests_have_met_and_begun_a_championship(self, system, lots):
        # The rows of the last example are gone, but its counts for the rate limits are not.
        cache.clear()
        places = room_of(User.objects.get(username="asha"), "Ravi", "Ravi", "Thatha")
        self.keeper, self.browsers = places[0], [client_for(place.user) for place in places[1:]]
        self.keepers_browser = client_for(self.keeper.user)
        for pair in combinations(places[1:], 2):
            self.finish(room_matches.create_match(pair, **terms()), 0)
        championship_of(places, system, lots=lots)

    def post(self, browser, path, **data):
        cache.clear()
        address = path if path.startswith("/") else again(self.keeper.room).get_absolute_url() + path
        assert browser.post(address, data, follow=True).status_code == 200

    @property
    def places(self):
        return self.keeper.room.residents.filter(merge=None)

    @contextmanager
    def nothing_changes_hands(self):
        before = owners()
        yield
        assert all(then.items() <= now.items() for then, now in zip(before, owners(), strict=True))

    @rule(browser=BROWSER, name=st.sampled_from(["Ravi", "Thatha"]))
    def join(self, browser, name):
        with self.nothing_changes_hands():
            self.post(self.browsers[browser], "", nickname=name, someone_else="yes")

    @rule(browser=BROWSER)
    def leave(self, browser):
        with self.nothing_changes_hands():
            for place in self.places.filter(user=get_user(self.browsers[browser]).pk, is_in=True):
                self.post(self.browsers[browser], f"people/{place.pk}/", do="leave")

    @rule(number=NUMBER)
    def remove(self, number):
        with self.nothing_changes_hands():
            self.post(self.keepers_browser, f"people/{pick(self.places, number).pk}/", do="remove")

    @rule(browser=BROWSER)
    def lose_the_phone(self, browser):
        self.browsers[browser] = Client()

    @rule(one=NUMBER, other=NUMBER, is_finished=st.booleans())
    def play(self, one, other, is_finished):
        table = [pick(self.places.filter(is_in=True), number) for number in (one, other)]
        if table[0] != table[1]:
            match = room_matches.create_match(table, **terms())
            if is_finished:
                self.finish(match, 0)

    @rule(number=NUMBER, winner=st.integers(0, 1))
    def finish_a_match(self, number, winner):
        if seat := pick(Seat.objects.filter(number=0, match__finished=None), number):
            self.finish(seat.match, winner)

    def finish(self, match, winner):
        append(match, f"resign {1 - winner}")
        self.winners[match.pk] = winner

    @rule(browser=BROWSER, name=st.sampled_from(["ben", "chitra"]), answer=st.sampled_from(["yes", "no", ""]))
    def log_in(self, browser, name, answer):
        browser = self.browsers[browser]
        before = get_user(browser)
        own = list(Score.objects.filter(resident__user=before.pk).values_list("pk", flat=True))
        with self.nothing_changes_hands():
            self.post(browser, "/accounts/login/", login=name, password=PASSWORD)
        if getattr(before, "is_guest", False) and (member := get_user(browser)) != before:
            if answer == "yes":
                self.post(browser, "/accounts/same-person/", answer=answer)
                assert {owners()[0][pk] for pk in own} <= {member.pk}
                browser.guest = None
            else:
                with self.nothing_changes_hands():
                    self.post(browser, "/accounts/same-person/", answer=answer)
                browser.guest = before

    @rule(browser=BROWSER)
    def log_out(self, browser):
        browser = self.browsers[browser]
        with self.nothing_changes_hands():
            self.post(browser, "/accounts/logout/")
        if guest := vars(browser).pop("guest", None):
            assert get_user(browser) == guest

    @rule(browser=BROWSER, number=NUMBER)
    def recover(self, browser, number):
        self.post(self.browsers[browser], "back/", nickname="Ravi")
        asker = get_user(self.browsers[browser])
        if place := pick(handover.askable(self.keeper.room).exclude(user=asker), number):
            had = set(Score.objects.filter(resident__user__in=[asker, place.user]))
            code = PlaceRequest.objects.get(asker=asker).code
            self.post(self.keepers_browser, "back/", code=code, place=place.pk)
            assert (again(place).user, set(place.scores.all())) == (asker, had)

    @rule(browser=BROWSER)
    def take_back(self, browser):
        self.post(self.browsers[browser], "back/", take="back")

    @rule(one=NUMBER, other=NUMBER)
    def keeper_merges(self, one, other):
        one, other = (pick(self.places, number) for number in (one, other))
        self.post(self.keepers_browser, f"people/{one.pk}/", do="merge", person=other.pk)

    @rule(number=NUMBER)
    def keeper_separates(self, number):
        if merge := pick(Merge.objects.filter(is_by_keeper=True), number):
            self.post(self.keepers_browser, f"people/{merge.into_id}/", do="separate", merge=merge.pk)

    @rule(browser=BROWSER)
    def delete(self, browser):
        vars(self.browsers[browser]).pop("guest", None)
        with self.nothing_changes_hands():
            self.post(self.browsers[browser], "/settings/delete/", password=PASSWORD)

    @invariant()
    def every_result_is_one_persons_and_nobody_has_played_themselves(self):
        work(), work()
        seats = {(seat.match_id, seat.number): seat for seat in Seat.objects.select_related("match")}
        scores = {(score.played_id, score.number): score for score in Score.objects.select_related("resident")}
        assert {key: score.resident.user_id for key, score in scores.items()} == {
            key: seat.user_id for key, seat in seats.items()
        }
        assert not Score.objects.filter(resident__merge__isnull=False).exists()
        assert set(Counter(self.places.values_list("user", flat=True)).values()) == {1}
        wins = Counter()
        for match in Match.objects.filter(finished__isnull=False):
            assert self.winners.get(match.pk, match.winner) == match.winner
            if match.winner is None:
                # Someone left the championship before both had thrown.
                assert {scores[match.pk, number].result for number in (0, 1)} <= {Result.CALLED_OFF, Result.SHARED}
                continue
            winner, loser = (scores[match.pk, number] for number in (match.winner, 1 - match.winner))
            is_real = winner.resident != loser.resident
            assert [winner.result, loser.result] == (["won", "lost"] if is_real else ["shared", "shared"])
            assert (seats[match.pk, match.winner].result == Result.WON) == is_real
            wins[winner.resident] += is_real
        assert {line.resident: line.won for line in scorebook.tally(self.keeper.room).lines if line.won} == +wins
        assert not Seat.objects.filter(rival=F("user")).exists()
        unfinished = Pairing.objects.filter(championship__finished=None)
        assert not unfinished.filter(first__resident__user=F("second__resident__user")).exists()
        assert not Entry.objects.filter(championship__finished=None, resident__merge__isnull=False).exists()


@pytest.mark.slow
def test_no_order_of_account_changes_loses_or_doubles_a_person(asha, ben, chitra):
    limits = {
        "max_examples": 8,
        "stateful_step_count": 25,
        "deadline": None,
        "suppress_health_check": list(HealthCheck),
    }
    run_state_machine_as_test(Family, settings=settings(derandomize=True, database=None, **limits))
