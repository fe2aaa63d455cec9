from functools import partial

import pytest

from games.models import Result
from games.records import final_position, read_record, verify
from games.services import Refused, play
from games.snapshots import Update
from tests.support.matches import barakatta, fresh, log, new_match, play_on
from tests.support.pages import choices, press, soup, text
from tests.support.races import at_once
from tests.support.sockets import client_for


def post(user, match, action="roll", seat=0, version=0, **more):
    data = {"action": action, "seat": seat, "version": version, "salt": "", **more}
    return client_for(user).post(match.get_absolute_url(), data, follow=True)


def record(client, match):
    return client.get(f"/matches/{match.pk}/record.json").json()


@pytest.mark.parametrize(("game", "options"), [("goose", {}), ("barakatta", {"coins": 2})])
def test_a_whole_match_replays_to_its_stored_position_and_its_dice_verify(client, asha, ben, game, options):
    match = play_on(new_match(asha, ben, game=game, options=options))
    downloaded = read_record(record(client, match))
    assert final_position(downloaded) == match.rules.load(match.position)
    assert verify(downloaded) == match.throws > 0
    assert downloaded.dice.salts == ("a" * 8, "b" * 8)
    assert record(client, match)["options"].keys() == match.rules.house_rules.keys()


def test_the_buttons_are_the_legal_choices_and_resign(asha, ben):
    match = barakatta(asha, ben, near=[3, 20], far=[0, 0], thrown=[12, 5])
    legal = ["throw", "move 5 from 3", "move 12 from 3"]
    assert sorted(choices(client_for(asha).get(match.get_absolute_url()))) == sorted([*legal, "resign"])
    assert choices(client_for(ben).get(match.get_absolute_url())) == ["resign"]
    assert choices(client_for(None).get(match.get_absolute_url())) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_twenty_identical_rolls_at_once_store_one(asha, ben):
    # With ben in the Well, it stays asha's turn: only the version can stop the rest.
    match = new_match(asha, ben, start={"squares": [1, 31], "held": [False, True], "turn": 0})
    results = at_once(*[partial(play, match, 0, ["roll"], 0, user_id=asha.pk)] * 20)
    assert sorted(type(result).__name__ for result in results) == ["Refused"] * 19 + ["Update"]
    assert len(log(match)) == fresh(match).version == 1


def test_an_old_board_cannot_move_and_is_brought_up_to_date(asha, ben):
    match, client = barakatta(asha, ben, near=[0, 1], far=[0, 0], thrown=[1, 2]), client_for(asha)
    old = client.get(match.get_absolute_url())
    press(client, old, "[value='move 2 from 0']")
    page = press(client, old, "[value='move 1 from 1']")
    assert "The board had already changed" in text(page, ".messages")
    assert soup(page).select_one("#match")["data-version"] == "3"


@pytest.mark.parametrize("action", ["roll", "resign"])
@pytest.mark.parametrize("who", ["ben", "sam", None])
def test_nobody_else_can_act_for_a_seat(request, asha, ben, who, action):
    match = new_match(asha, ben)
    assert "That seat is not yours" in text(post(who and request.getfixturevalue(who), match, action))
    assert log(match) == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"action": "roll 6 6"}, "not one of the choices"),
        ({"action": "resign 1"}, "not one of the choices"),
        ({"action": "timeout 1"}, "not one of the choices"),
        ({"action": "end turn"}, "not one of the choices"),
        ({"action": "x" * 5000}, "not one of the choices"),
        ({"salt": "not hex"}, "32 hex digits"),
        ({"salt": "a" * 33}, "32 hex digits"),
        ({"seat": 7}, "not yours"),
        ({"seat": -1}, "not understood"),
        ({"version": "²"}, "not understood"),
        ({"version": "9" * 5000}, "not understood"),
        ({"action": ""}, "not understood"),
    ],
)
def test_a_bad_move_says_why_and_changes_nothing(asha, ben, fields, reason):
    match = new_match(asha, ben)
    assert reason in text(post(asha, match, **fields), ".messages")
    assert (log(match), fresh(match).revision, match.seats.first().salt) == ([], 0, None)


def test_a_choice_may_be_in_any_case_and_spacing(asha, ben):
    match = barakatta(asha, ben, near=[0, 1], far=[0, 0], thrown=[2])
    post(asha, match, " Move  2 FROM 0\r\n", seat=" 0", version="1 ")
    assert log(match)[-1] == "move 2 from 0"


def test_out_of_turn_a_player_can_only_resign(asha, ben):
    match = new_match(asha, ben)
    assert "not your turn" in text(post(ben, match, seat=1))
    assert "asha won! ben gave up." in text(post(ben, match, "resign", seat=1), "#prompt")
    assert "The match is over" in text(post(asha, match, version=1))
    assert [seat.result for seat in match.seats.all()] == [Result.WON, Result.LOST]


def test_at_a_larger_table_the_rest_play_on(asha, ben, chitra):
    match = new_match(asha, ben, chitra)
    assert choices(post(asha, match, "resign")) == []
    assert "You have left" in text(post(asha, match, "resign", version=1))
    assert "roll" in choices(client_for(ben).get(match.get_absolute_url()))


@pytest.mark.both_databases
def test_several_choices_are_stored_all_or_none(asha, ben):
    match = barakatta(asha, ben, near=[0, 1], far=[0, 0], thrown=[1, 2])
    with pytest.raises(Refused):
        play(match, 0, ["move 2 from 0", "move 2 from 1"], 2, user_id=asha.pk)
    assert len(log(match)) == 2
    update = play(match, 0, ["move 2 from 0", "move 1 from 2"], 2, user_id=asha.pk)
    assert (update.match.version, update.match.position.coins[0]) == (4, (1, 3))
    assert Update.load(update.dump()) == update


def test_a_seats_salt_is_fixed_by_its_first_throw(asha, ben):
    match = new_match(asha, ben, start={"squares": [1, 31], "held": [False, True], "turn": 0})
    post(asha, match, salt="")
    post(asha, match, version=1, salt="abc")
    assert match.seats.first().salt == ""


def test_the_log_notes_what_chose_an_action(asha, ben):
    match = new_match(asha, ben)
    post(asha, match, auto="1")
    assert match.actions.get().source == "preference"


def test_the_seed_shows_nowhere_before_the_end(asha, ben, admin_client):
    match, client = play_on(new_match(asha, ben), actions=2), client_for(asha)
    page = match.get_absolute_url()
    seen = [client.get(path) for path in ("/", page, f"{page}record.json", "/players/asha/", "/inbox/")]
    seen.append(client.get(page, HTTP_ACCEPT="application/json"))
    seen += [admin_client.get(f"/admin/games/match/{path}") for path in ("", f"{match.pk}/change/")]
    for response in seen:
        assert response.status_code == 200
        assert match.seed not in response.text
    assert match.commitment in seen[1].text
    assert admin_client.get("/admin/games/match/?seed__startswith=5").status_code == 400
    assert record(client, play_on(match))["dice"]["seed"] == match.seed


def test_polling_is_told_when_nothing_is_new(client, asha, ben):
    match = play_on(new_match(asha, ben), actions=3)
    poll = partial(client.get, match.get_absolute_url(), HTTP_ACCEPT="application/json")
    assert poll({"since": 3, "revision": 3}).status_code == 204
    assert poll({"since": 1, "revision": 1}).json()["log"].count("<li") == 2
    assert poll({"since": 9, "revision": 9}).json()["log"].count("<li") == 3
