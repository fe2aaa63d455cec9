"""Practice, given throws, filters and reports say what happened."""

import json

import pytest
from django.contrib.auth import get_user

from accounts.models import Kind, User
from games import selectors
from games.analysis.review import review
from games.auditing import faults_in
from games.engine import bots
from games.history import review_page, throws
from games.history.playback import Playback
from games.models import Match, Throws, Upload
from games.services import Entrant, start_match
from tests.conftest import PASSWORD
from tests.records.command import answers
from tests.support.matches import append, fresh, new_match, play_on
from tests.support.pages import log_in_as_the_guest, soup, text
from tests.support.sockets import client_for


def practise(user, match, at):
    client_for(user).post(f"/matches/{match.pk}/try/", {"at": at})
    return Match.objects.latest("created")


@pytest.mark.parametrize("at", [0, 1, 6])
@pytest.mark.slow
def test_practice_is_labelled_counts_nowhere_and_passes_the_audit(asha, ben, sam, at):
    practice = practise(sam, play_on(new_match(asha, ben)), at)
    client = client_for(sam)
    assert "Practice" in text(client.get("/"), "#lists")
    assert "Practice" in text(client.get(practice.get_absolute_url()), "#notices")
    seat = practice.turn
    practice = append(play_on(practice, actions=1), f"resign {1 - seat}")
    throws.count_finished_matches()
    assert (list(faults_in(practice)), sam.throws.count(), selectors.totals(sam)["goose"]) == ([], 0, {})
    assert text(client.get("/players/sam/"), "#history .badge") == "Practice"


def test_practice_credits_the_copied_moves_to_those_who_made_them(asha, ben):
    match = play_on(new_match(asha, ben))
    practice, client = practise(asha, match, 4), client_for(asha)
    address = practice.get_absolute_url()
    lines = [line.text for line in soup(client.get(match.get_absolute_url())).select("#log li")][-4:]
    assert [line.text for line in soup(client.get(address)).select("#log li")] == lines
    for query, part in [("?since=0", lambda frame: frame["log"]), ("?at=2", lambda frame: frame["parts"]["past"])]:
        assert "ben rolled" in part(client.get(address + query, headers={"accept": "application/json"}).json())
    found = review(Playback.of(append(practice, "resign 0")).record)
    assert (found["luck"], found["turning_points"]) == ([0, 0], [])


def test_throws_at_one_device_are_nobodys(asha):
    play_on(start_match([Entrant.of(asha, "Amma"), Entrant.of(asha, "Kutti")], game="goose"))
    throws.count_finished_matches()
    assert not Throws.objects.exists()


@pytest.mark.parametrize("checked", [0, 2])
def test_given_throws_are_called_unchecked_and_get_no_approval(client, asha, ben, tmp_path, checked):
    match = play_on(new_match(asha, ben), actions=3)
    practice = append(play_on(practise(asha, append(match, "resign 0"), 2), actions=checked // 2), "resign 0")
    record = Playback.of(practice).record.as_json()
    record["actions"][0] = "ROLL  1 1"
    page = client.get(f"{Upload.objects.create(record=json.dumps(record)).get_absolute_url()}dice/")
    assert "2 throws were not checked" in text(page, "#site-check")
    assert not soup(page).select(".holds")
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    assert answers("verify", path) == (0, [{"verified": True, "throws": checked // 2, "unchecked": 2}])


@pytest.mark.parametrize(("typed", "found"), [(" PAATI ", 2), ("kutti", 1), ("crow", 1), ("@ben", 1), ("பாட்டி", 0)])
@pytest.mark.both_databases
@pytest.mark.slow
def test_the_opponent_filter_finds_whoever_sat_there(asha, ben, typed, found):
    guests = [User.objects.create_user(f"guest~{n}", kind=Kind.GUEST, nickname="Paati") for n in (1, 2)]
    crow = bots.entrant(new_match(asha, ben, game="barakatta").rules, "expert", 1)
    for other in [*map(Entrant.of, guests), Entrant.of(asha, "Kutti"), Entrant.of(ben), crow]:
        append(start_match([Entrant.of(asha), other], game="goose"), "resign 0")
    assert len(soup(client_for(asha).get("/players/asha/", {"opponent": typed})).select("#history li")) == found


def test_from_after_to_says_so(asha):
    page = client_for(asha).get("/players/asha/", {"since": "2026-03-02", "until": "2026-03-01"})
    assert "The “To” date is before the “From” date" in text(page, ".errorlist")


def test_a_report_names_no_turning_point_or_skill_that_was_not_there(asha, ben):
    playback = Playback.of(append(new_match(asha, ben, game="barakatta"), "throw 3", "abort"))
    findings = review(playback.record)
    findings |= {"chances": [[0.378, 0.622, 0], [0.381, 0.619, 0]] * 2, "turning_points": [{"number": 0, "seat": 0}]}
    shown = review_page.context_for(playback, findings, ())
    assert (shown["moments"], "was cancelled" in shown["summary"]) == ([], True)
    playback = Playback.of(append(new_match(asha, ben, game="barakatta"), "resign 0"))
    shown = review_page.context_for(playback, review(playback.record), ())
    assert shown["summary"].startswith("It ended when asha gave up")
    assert [player["accuracy"] for player in shown["players"]] == [None, None]


@pytest.mark.slow
def test_signing_up_keeps_a_guests_uploads(client, db):
    client.post("/play/computer/", {"game": "goose"})
    client.post("/records/new/", {"text": json.dumps(Playback.of(fresh(Match.objects.get())).record.as_json())})
    log_in_as_the_guest(client, "/accounts/signup/", username="kamala", password1=PASSWORD)
    assert Upload.objects.get().user == get_user(client)


@pytest.mark.slow
def test_practice_from_the_start_always_has_the_first_seat_of_its_seed(asha, ben):
    match = append(new_match(asha, ben), "resign 0")
    assert [fault for _ in range(12) for fault in faults_in(practise(asha, match, 0))] == []
