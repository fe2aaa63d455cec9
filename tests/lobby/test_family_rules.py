"""Finding a family's rules by questions, keeping them, playing by them, and copying them."""

import pytest

from accounts import lifecycle
from accounts.exceptions import NotPossible
from games.analysis import lengths
from games.models import Match
from games.rules import GAMES, rules_for
from lobby.family_rules import services
from lobby.models import Challenge, FamilyRules
from lobby.rooms import room_matches
from tests.support.matches import append, new_match
from tests.support.pages import soup, text
from tests.support.rooms import room_of, terms, work
from tests.support.sockets import client_for

BUILDER = "/family-rules/new/"
GATTI = rules_for("ashta_chamma", GAMES["ashta_chamma"].presets["gatti"])


def follow(client, page, selector):
    return client.get(BUILDER + soup(page).select_one(selector)["href"].removeprefix(BUILDER))


@pytest.mark.slow
def test_the_answers_become_rules_that_are_offered_first_and_played(asha):
    client = client_for(asha)
    page = follow(client, client.get(BUILDER, {"game": "ashta_chamma"}), "#not-sure")
    asked = []
    while not soup(page).select("#keep"):
        asked.append(text(page, "h1"))
        page = follow(client, page, "#answer-loose" if soup(page).select("#answer-loose") else "#not-sure")
    assert "Can a single coin jump over an opponent’s double?" in asked
    assert "minutes for two players" in text(page, "#length")
    client.post(f"{BUILDER}?{page.request['QUERY_STRING']}", {"name": " Paati’s <b>rules ", "keep_for": "me"})
    own = FamilyRules.objects.get()
    assert (own.rules_name, own.rules) == ("Paati’s <b>rules", rules_for("ashta_chamma", {"doubles": "loose"}))

    offered = soup(client.get("/play/computer/")).select("[name=ashta_chamma-preset]")
    assert offered[0]["value"] == own.as_preset
    client.post("/play/computer/", {"game": "ashta_chamma", "ashta_chamma-preset": own.as_preset})
    services.change(asha, None, own, "Changed", GATTI)
    match = Match.objects.get()
    assert (match.rules, match.rules_name) == (own.rules, own.rules_name)
    assert own.rules_name in text(client.get(f"{match.get_absolute_url()}rules/"), "h1")


def test_a_question_that_has_no_effect_is_not_asked(client, db):
    page = client.get(BUILDER, {"game": "ashta_chamma", "ask": "doubles"})
    assert "jump over" not in text(follow(client, page, "#answer-none"), "h1")


@pytest.mark.parametrize("query", ["game=ludo", "game=goose&traps=<b>", "game=barakatta&coins=99"])
def test_an_address_with_no_such_rules_is_not_found(client, db, query):
    assert client.get(f"{BUILDER}?{query}").status_code == 404


def test_the_length_comes_from_simulated_games():
    found = lengths.estimate(rules_for("goose", {"deadlock": "release"}))
    assert 1 <= found.for_two < found.for_four < 10
    assert not found.few_end


def test_games_that_do_not_end_in_time_are_warned_of(monkeypatch):
    monkeypatch.setattr(lengths, "MINUTES_FOR_EACH_PLAYER", 0.5)
    assert lengths.estimate(rules_for("goose")).few_end


def test_a_matchs_page_of_rules_tells_only_what_is_played_and_the_differences_first(asha, ben):
    client = client_for(asha)
    standard, gatti = (
        client.get(f"{new_match(asha, ben, **terms('ashta_chamma', **options)).get_absolute_url()}rules/")
        for options in ({}, {"doubles": "bound", "passing": "wall"})
    )
    assert ("Standard rules" in text(standard, "#differences"), "double" in text(standard, "main")) == (True, False)
    assert len(soup(gatti).select("main > section:first-of-type li")) == 2
    assert ("is a wall" in text(gatti, "#differences"), "unless" in text(gatti, "main")) == (True, False)


def test_an_invitation_links_to_its_rules(asha, client):
    client_for(asha).post("/challenges/new/", {"game": "barakatta", "barakatta-preset": "thayam"})
    address = Challenge.objects.get().get_absolute_url()
    assert soup(client.get(address)).select(f"a[href='{address}rules/']")
    assert "two long dice" in text(client.get(f"{address}rules/"), "#differences")


def test_a_refused_combination_says_why_before_anyone_is_invited(asha):
    data = {"game": "barakatta", "barakatta-teams": "pairs", "barakatta-places": "all", "players": 4}
    assert "when one pair wins, the other is second" in text(client_for(asha).post("/challenges/new/", data))
    assert not Challenge.objects.exists()


def test_a_rooms_rules_are_offered_for_its_matches_and_championships(asha, ben):
    keeper, other = room_of(asha, ben)
    own = services.keep(ben, other, "Paati’s rules", GATTI)
    for page in ("play/", "championships/new/"):
        assert soup(client_for(asha).get(keeper.room.get_absolute_url() + page)).select(f"[value={own.as_preset}]")


def test_another_family_copies_rules_by_their_link_and_learns_nothing_else(asha, ben, chitra):
    keeper, _ = room_of(asha, ben)
    own, client = services.keep(asha, keeper, "Paati’s rules", GATTI), client_for(chitra)
    shown = client.get(own.get_absolute_url()).text
    assert not [secret for secret in (keeper.room.token, keeper.room.name, "asha") if secret in shown]
    client.post(own.get_absolute_url(), {"name": "Ours", "keep_for": "me"})
    services.delete(asha, keeper, own)
    assert [(each.rules_name, each.rules) for each in FamilyRules.offered_to(chitra)] == [("Ours", GATTI)]


def test_a_name_is_used_once_and_only_so_many_sets_are_kept(asha):
    services.keep(asha, None, "Ours", GATTI)
    with pytest.raises(NotPossible, match="already called"):
        services.keep(asha, None, "OURS", rules_for("goose"))
    FamilyRules.objects.bulk_create(FamilyRules(owner=asha, **terms()) for _ in range(FamilyRules.MOST - 1))
    with pytest.raises(NotPossible, match="delete one first"):
        services.keep(asha, None, "More", GATTI)


def test_a_members_own_rules_go_with_their_account(asha):
    services.keep(asha, None, "Ours", GATTI)
    lifecycle.delete(asha)
    assert not FamilyRules.objects.exists()


def test_whoever_finishes_is_celebrated_and_the_places_reach_the_ending_and_the_score_book(asha, ben, chitra):
    places = room_of(asha, ben, chitra)
    match = room_matches.create_match(places, **terms(places="all"), start={"squares": [60, 57, 10], "turn": 0})
    first, second, third = (seat.user for seat in match.seats.order_by("number"))
    append(match, "roll 1 2")
    assert "You won! Now watch the others." in text(client_for(first).get(match.get_absolute_url()))
    append(match, "roll 3 3")
    work()
    client = client_for(third)
    assert f"Second: {second.name}." in text(client.get(match.get_absolute_url()))
    assert "Third" in text(client.get(third.get_absolute_url()))
    assert "2nd" in text(client.get(f"{places[0].room.get_absolute_url()}scores/"), "#all-time")
