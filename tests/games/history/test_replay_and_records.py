import json
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import reviews
from games.models import Match, Review, Upload
from games.records import read_record, verify
from tests.support.matches import append, barakatta, log, new_match, play_on
from tests.support.pages import press, soup, streamed, text
from tests.support.server import ROOT
from tests.support.sockets import client_for

RECORD = {
    "format": 1,
    "game": "goose",
    "players": ["அம்மா", "<b>"],
    "first": 0,
    "actions": ["roll 6 3", "roll 1 1"],
}


def upload(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/records/new/", {"file": SimpleUploadedFile("record.json", content)}, follow=True)


def report(client, address):
    client.get(f"{address}report/")
    reviews.make_next()
    return client.get(f"{address}report/")


def blunder(asha, ben):
    """asha passes up her first kill."""
    return append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0", "resign 0")


@pytest.mark.parametrize(("at", "standing"), [("0", "at the start"), ("1", "on 26"), ("99", "on 28"), ("x", "on 28")])
def test_each_position_has_an_address(client, asha, ben, at, standing):
    match = append(new_match(asha, ben), "roll 6 3", "roll 1 1", "roll 1 1")
    assert text(client.get(match.get_absolute_url(), {"at": at}), "#players li:first-child small") == standing


def test_a_goose_report_is_all_luck_and_is_made_once(client, asha, ben):
    match = append(new_match(asha, ben), "roll 5 4", "roll 1 1", "roll 5 5")
    assert "takes a few seconds" in text(client.get(f"{match.get_absolute_url()}report/"))
    page = report(client, match.get_absolute_url())
    assert text(page, "#summary") == (
        "This game is all luck. The dice were better for asha. "
        "The most important moment was the roll that took asha from 53 to 63."
    )
    assert "to 100%" in text(page, ".moments")
    assert [link["href"][-4:] for link in soup(page).select(".chart a")] == ["at=0", "at=1", "at=2", "at=3"]
    assert list(Review.objects.values_list("tries", "due")) == [(1, None)]


def test_a_match_can_be_played_on_from_a_mistake(asha, ben):
    match, client = blunder(asha, ben), client_for(asha)
    report(client, match.get_absolute_url())
    page = client.get(f"{match.get_absolute_url()}mistakes/1/?answer")
    press(client, press(client, page, "#play-on"), "[value='move 3 from 4']")
    again = Match.objects.get(given=1)
    assert log(again) == ["throw 3", "move 3 from 4"]
    assert [seat.bot for seat in again.seats.all()] == ["", "expert"]


def test_playing_on_from_a_match_leaves_the_copied_throws_out_of_dice_and_totals(asha, ben):
    old, client = append(play_on(new_match(asha, ben, game="barakatta"), 30), "resign 0"), client_for(asha)
    for _ in range(4):
        address = client.post(f"/matches/{old.pk}/try/", {"at": 20}).url
        again = Match.objects.get(pk=address.split("/")[2])
        append(play_on(again, 1), "resign 0")
        record = read_record(client.get(f"{address}record.json").json())
        assert record.actions[:20] == tuple(log(old)[:20])
        assert verify(record) == record.actions[20].startswith("throw")
    assert "Barakatta 0 1 0" in text(client.get("/players/asha/"), ".totals")


def test_a_match_under_way_is_not_analysed_even_as_an_upload(asha, ben):
    match, client = play_on(new_match(asha, ben, game="barakatta"), 4), client_for(asha)
    record = client.get(f"/matches/{match.pk}/record.json").json()
    record["dice"]["commitment"] = f" {match.commitment.upper()}"
    upload(client, record)
    for subject in (match, Upload.objects.get()):
        assert "not over yet" in text(report(client, subject.get_absolute_url()))
    assert client.post(f"/matches/{match.pk}/try/", {"at": 1}).status_code == 403
    assert not Review.objects.exists()
    page = client.get(f"/matches/{match.pk}/dice/").text
    assert match.commitment in page
    assert match.seed not in page


@pytest.mark.both_databases
def test_all_ones_matches_download_as_json_lines(asha, ben, chitra):
    matches = [append(new_match(asha, ben), f"roll 1 {1 + number % 2}") for number in range(60)]
    new_match(ben, chitra)
    records = [json.loads(line) for line in streamed(client_for(asha).get("/records/mine.jsonl")).splitlines()]
    assert [(each["address"][-17:-1], each["actions"]) for each in records] == [
        (each.pk, log(each)) for each in matches
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_as_people_save_it_replays_and_enters_no_history(client, db, encoding):
    typed = {**RECORD, "game": " Goose", "actions": ["ROLL  6 3", " roll 1 1"]}
    page = upload(
        client,
        f"\n{json.dumps(typed, indent=2, ensure_ascii=False)}\n\n".replace("\n", "\r\n").encode(encoding),
    )
    assert text(page, "#players li") == "அம்மா on 26 <b> on 2"
    assert "stops before the match was decided" in text(report(client, Upload.objects.get().get_absolute_url()))
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (json.dumps(RECORD).encode()[:50], "cut short at line 1"),
        (b"[" * 100_000, "nested too deeply"),
        ({**RECORD, "format": 2}, "newer than format 1"),
        ({**RECORD, "options": {"\ud800": 1}}, "unknown option"),
        ({**RECORD, "start": {"squares": [5, 0], "turn": 0}}, "square 5"),
        ({**RECORD, "actions": ["roll 1 1", "roll 7 1"]}, "action 2"),
        ({**RECORD, "actions": ["roll 1 1"] * 50_001}, "limit is 50,000"),
        ({**RECORD, "note": "x" * 2_000_000}, "limit of 2 MB"),
        ({**RECORD, "note": "x" * 5_000_000}, "at most 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_told_its_cause(client, db, content, cause):
    assert cause in text(upload(client, content))
    assert not Upload.objects.exists()


def test_a_bad_paste_is_kept_to_be_mended(client, db):
    assert soup(client.post("/records/new/", {"text": "{oops"})).select_one("textarea").text.strip() == "{oops"


@pytest.mark.both_databases
def test_unsound_text_in_a_record_breaks_no_page(client, db):
    odd = "\ud800\0</script>"
    upload(client, {**RECORD, "players": [odd, ""], "dice": {"commitment": odd, "seed": odd, "salts": [odd, ""]}})
    address = Upload.objects.get().get_absolute_url()
    assert "must be 64 hex digits" in text(client.get(f"{address}dice/"))
    assert report(client, address).status_code == client.get(f"{address}?at=1").status_code == 200


@pytest.mark.parametrize("game", ["goose", "barakatta"])
def test_the_stand_alone_checker_passes_a_download_and_catches_a_change(client, asha, ben, tmp_path, game):
    def check(record):
        (file := tmp_path / "record.json").write_text(json.dumps(record))
        return subprocess.run([sys.executable, "-I", ROOT / "docs/check_dice.py", file], capture_output=True, text=True)

    match = append(play_on(new_match(asha, ben, game=game), 4), "resign 0")
    record = client.get(f"/matches/{match.pk}/record.json").json()
    assert check(record).stdout == "Every throw follows from the seed.\n"
    assert "wrong seat" in check({**record, "first": 1}).stderr
    assert "should be" in check({**record, "dice": {**record["dice"], "salts": ["1", "2"]}}).stderr
    assert "action 0" in check({**record, "actions": [record["actions"][0] + "1"]}).stderr


def test_the_plain_script_checks_long_dice(asha, ben, tmp_path):
    match = append(play_on(new_match(asha, ben, game="barakatta", options={"dice": "long"}), 40), "resign 0")
    (file := tmp_path / "record.json").write_bytes(
        client_for(asha).get(f"{match.get_absolute_url()}record.json").content
    )
    assert subprocess.run([sys.executable, "-I", ROOT / "docs/check_dice.py", file]).returncode == 0


def test_a_stored_upload_that_no_longer_opens_says_why_in_the_readers_language(client, db):
    record = {"format": 1, "game": "goose", "players": ["A", "B"], "first": 0, "actions": ["abort", "roll 1 2"]}
    upload = Upload.objects.create(record=json.dumps(record))
    page = client.get(upload.get_absolute_url(), headers={"Accept-Language": "nl"})
    assert (page.status_code, "de partij is afgelopen" in text(page)) == (422, True)
