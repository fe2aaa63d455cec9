"""What a review and an upload's page say is true, and the same wherever it is said."""

import json
import re

import pytest

from games.engine import bots, reviews
from games.history import review_page
from games.history.playback import Playback
from games.models import Review
from games.rules import rules_for
from games.services import play
from tests.support.matches import append, barakatta, fresh, new_match, play_on
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

COMPUTER = bots.entrant(rules_for("barakatta"), "easy", 1)


def reviewed(match):
    reviews.review_of(Playback.of(match))
    reviews.make_next()
    return Review.objects.get(match=match).findings


def test_a_try_is_judged_by_its_value_and_not_by_a_list(asha, ben):
    coins = {"near": [0, 0, 0, 0, 9, 11], "far": [-1, 0, 4, 8, 16, 33], "killed": (True, True)}
    match = barakatta(asha, ben, **coins, thrown=[1, 1, 4])
    match = append(match, "move 4 from 11", "move 1 from 15")
    match = append(match, *(["move 1 from 16"] if not match.position["throws_owed"] else []), "resign 0")
    reviewed(match)
    client, address = client_for(asha), f"{match.get_absolute_url()}mistakes/1/"
    page = client.get(address, {"did": "move 4 from 11,move 1 from 0,move 1 from 1"})
    assert text(page, "#prompt b") == "You found it!"


def test_the_summary_and_the_list_give_one_turning_point_the_same_figures(asha, ben):
    match = append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0", "resign 1")
    playback, findings = Playback.of(match), reviewed(match)
    findings |= {"turning_points": [{"number": 0, "seat": 0, "change": 0.25}]}
    findings["chances"][:3] = [[0.22, 0.78, 0], [0.47, 0.53, 0], [0.55, 0.45, 0]]
    (swing,) = review_page.swings(playback, findings)
    (listed,) = review_page.context_for(playback, findings, ())["moments"]
    said = review_page.turning_sentence(playback, swing), listed.text
    assert [re.findall(r"\d+%", each) for each in said] == [["22%", "55%"]] * 2


@pytest.mark.parametrize("has_hint", [True, False])
def test_a_turn_with_a_hint_is_marked_and_not_judged(asha, has_hint):
    match, client = barakatta(asha, COMPUTER, near=[0, 4], far=[0, 19], thrown=[3]), client_for(asha)
    address = match.get_absolute_url()
    if has_hint:
        client.get(f"{address}hint/")
    play(match, 0, ["move 3 from 0"], 1, user_id=asha.pk)
    match = append(fresh(match), "throw 2", "move 2 from 0", "throw 2")
    play(match, 0, ["move 2 from 3"], match.version, user_id=asha.pk)
    assert text(client.get(address), "#log").count("A hint was used in this turn.") == has_hint
    assert client.get(f"{address}record.json").json().get("hinted") == ([1] if has_hint else None)
    assert reviewed(append(fresh(match), "resign 0"))["choices"][0] == 2 - has_hint


def test_nobody_is_asked_to_learn_from_the_computers_mistakes(asha):
    match = append(barakatta(COMPUTER, asha, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0", "resign 0")
    assert [mistake["seat"] for mistake in reviewed(match)["lessons"]] == [0]
    client, address = client_for(asha), match.get_absolute_url()
    assert not soup(client.get(f"{address}report/")).select("[href*=mistakes]")
    assert client.get(f"{address}mistakes/1/").status_code == 404


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda record: None, ""),
        (lambda record: record["dice"].update(seed="0" * 64), "the seed does not match the commitment"),
        (lambda record: record["dice"].update(salts=["1", "2"]), "but the seed and salts give"),
        (lambda record: record["result"].update(winner=7), "The result written in this record is wrong"),
        (lambda record: record["actions"].pop(), "The result written in this record is wrong"),
        (lambda record: record.update(result="1-0", hinted=7), ""),
    ],
)
def test_an_upload_says_if_its_dice_or_its_result_are_wrong(client, asha, ben, change, warning):
    change(record := client.get(f"{play_on(new_match(asha, ben)).get_absolute_url()}record.json").json())
    said = text(client.post("/records/new/", {"text": json.dumps(record)}, follow=True), "#notices")
    assert warning in said if warning else not said


def test_the_lessons_end_says_how_the_short_game_differs_and_offers_the_one_that_was_taught(client, db):
    end = client.get("/learn/barakatta/?step=99")
    assert len(soup(end).select("#differences li")) == len(rules_for("barakatta").presets["short"]) > 0
    assert "Rules: Standard" in text(press(client, end, "#as-taught"))
