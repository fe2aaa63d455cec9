"""Markup and line breaks, in each field that a person can type."""

import json

import pytest

from games.engine import reviews
from games.models import Match, Upload
from lobby.models import Challenge
from tests.support.matches import append
from tests.support.pages import soup, streamed
from tests.support.sockets import client_for

ODD = "\"'><x-y>\r\nX-Y: %s{{7}}"


@pytest.mark.parametrize("game", ["goose", "barakatta"])
@pytest.mark.slow
@pytest.mark.both_databases
def test_typed_text_stays_text_in_pages_frames_headers_and_downloads(client, admin_client, asha, game):
    member = client_for(asha)
    seen = [client.post("/play/now/", {"game": game, "nickname": ODD}, follow=True), member.get("/tables/")]
    seen.append(member.post(Challenge.objects.get().get_absolute_url(), {"answer": "accept"}, follow=True))
    # Whoever begins, the guest is in the log, and nobody has won.
    match = append(Match.objects.get(), *{"goose": ["roll 1 2"], "barakatta": ["throw 2"]}[game] * 2)
    path, guest = match.get_absolute_url(), match.seats.first().user
    client.post(f"{path}chat/", {"text": ODD})
    seen += [member.get(page) for page in ("/", "/tables/", f"{path}chat/", f"{path}odds/", f"{path}record.json")]
    frames = [viewer.get(path, HTTP_ACCEPT="application/json").json() for viewer in (client, member)]
    append(match, "resign 1")
    client.post(f"/matches/{match.pk}/rematch/")
    member.get(f"{path}report/")
    reviews.make_next()
    member.post(f"/players/{guest.username}/report/", {"text": ODD})
    record = {"format": 1, "game": game, "players": [ODD, ODD], "first": 0, "actions": []}
    seen += [
        *(
            member.get(page)
            for page in (path, f"{path}?at=1", f"{path}report/", f"{path}dice/", "/inbox/", "/players/asha/")
        ),
        member.get(guest.get_absolute_url()),
        member.get("/friends/", {"q": ODD}),
        member.get("/players/asha/", {"opponent": ODD, "game": ODD}),
        member.get("/challenges/new/", {"opponents": ODD}),
        member.post("/challenges/new/", {"game": ODD, "opponents": ODD}),
        member.post("/settings/name/", {"name": ODD}),
        member.post("/settings/pace/", {"speed": "fast", "next": f"/{ODD}"}),
        member.post("/play/here/", {"game": game, "name0": ODD, "name1": "b"}, follow=True),
        member.post("/records/new/", {"text": json.dumps({**record, "actions": [ODD]})}),
        member.post("/records/new/", {"text": json.dumps(record)}, follow=True),
        member.get(f"{Upload.objects.get().get_absolute_url()}dice/"),
        client_for(None).post("/accounts/signup/", {"username": ODD, "email": ODD, "password1": ODD}),
        *(admin_client.get(f"/admin/{model}/") for model in ("accounts/report", "accounts/user", "games/match")),
    ]
    assert sum("&lt;x-y&gt;" in response.text for response in seen) > 18
    for response in seen:
        assert "X-Y" not in response.headers
        assert not any("\n" in value for value in response.headers.values())
        assert "json" in response["Content-Type"] or not soup(response).select("x-y")
    # Speech is not HTML: it goes only to the device's voice, which must get the name as it was typed.
    spoken = " ".join(frame.pop("speech")["headline"] for frame in frames)
    assert "&lt;" not in spoken
    assert all("&lt;x-y&gt;" in frame["log"] and "<x-y>" not in json.dumps(frame) for frame in frames)
    assert json.loads(streamed(client.get("/settings/data.json")))["chat"][0]["text"] == " ".join(ODD.split())


@pytest.mark.parametrize(
    ("charset", "name", "value"),
    [
        ("utf-7", "nickname", "+2AA-"),
        ("utf-7", "+2AA-", "x"),
        ("unicode_escape", "login", "\\ud800"),
        ("hex", "text", "zz"),
        ("idna", "text", "x"),
    ],
)
@pytest.mark.parametrize("path", ["/play/computer/", "/accounts/login/", "/records/new/"])
def test_text_that_is_not_unicode_is_refused(client, db, path, charset, name, value):
    body = f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n--b--\r\n'.encode()
    answer = client.generic("POST", path, body, f"multipart/form-data; boundary=b; charset={charset}")
    assert (answer.status_code, "Please send UTF-8" in answer.text) == (400, True)
