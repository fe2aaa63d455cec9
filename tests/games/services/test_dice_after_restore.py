"""A restored match goes on with new dice, and every period can be checked."""

import json
import subprocess
import sys

import pytest

from games.auditing import faults_in
from games.records import BadRecord, read_record, verify
from games.services import Refused, play
from games.services.restoring import renew_dice
from tests.support.matches import fresh, new_match, play_on
from tests.support.pages import text
from tests.support.server import ROOT
from tests.support.sockets import client_for


def restored_twice(asha, ben, **terms):
    match = play_on(new_match(asha, ben, game="barakatta", options={"coins": 4}, **terms), 8)
    renew_dice()
    play_on(match, 6)
    renew_dice()
    return fresh(match)


def record_of(client, match):
    return client.get(f"/matches/{match.pk}/record.json").json()


@pytest.mark.slow
@pytest.mark.both_databases
def test_no_seed_shows_until_the_end_and_then_every_period_verifies(client, tmp_path, asha, ben):
    match = restored_twice(asha, ben, is_rated=True)
    seeds = [match.seed, *(period["seed"] for period in match.later)]
    asha.is_staff = asha.is_superuser = True
    asha.save()
    pages = [f"/matches/{match.pk}/{more}" for more in ("", "dice/", "record.json")]
    pages += [f"/admin/games/match/{match.pk}/change/"]
    shown = "".join(client_for(asha).get(page).text for page in pages)
    assert len(set(seeds)) == 3
    assert not any(seed in shown for seed in seeds)
    assert client_for(asha).get("/admin/games/match/?later__0__seed__startswith=a").status_code == 400

    match = play_on(match)
    record = record_of(client, match)
    assert [(each["from"], each["seed"]) for each in record["dice"]["later"]] == [(8, seeds[1]), (14, seeds[2])]
    assert verify(read_record(record)) == sum(action.startswith("throw") for action in record["actions"])
    assert read_record(record).as_json()["dice"] == record["dice"]
    assert (list(faults_in(match)), match.rating_changes.count()) == ([], 2)
    assert text(client.get(f"/matches/{match.pk}/dice/"), ".period") == "New dice from action 9 New dice from action 15"
    (tmp_path / "record.json").write_text(json.dumps(record))
    subprocess.run([sys.executable, ROOT / "docs/check_dice.py", tmp_path / "record.json"], check=True)


def test_salts_are_asked_for_again_but_the_match_cannot_be_called_off(asha, ben):
    match = play_on(new_match(asha, ben), 2)
    renew_dice()
    frame = client_for(asha).get(f"/matches/{match.pk}/", headers={"Accept": "application/json"}).json()
    assert (frame["unsalted"], frame["commitment"]) == ([0], fresh(match).later[0]["commitment"])
    with pytest.raises(Refused, match="begun"):
        play(match, 0, ["call off"], 2, user_id=asha.pk)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": "0" * 64}, 'in entry 1 of "later", the seed does not match the commitment'),
        ({"seed": None}, 'in entry 1 of "later", the record has no seed'),
        ({"salts": ["1", "2"]}, "but the seed and salts give"),
        ({"salts": [""]}, 'in entry 1 of "later", "salts" must have one entry for each'),
        ({"from": 7}, '"from" must be from 8 to'),
        ({"from": 10**6}, '"from" must be from 8 to'),
        ({"from": "14"}, '"from" must be a whole number'),
    ],
)
@pytest.mark.slow
def test_a_fault_in_a_later_period_is_named(client, asha, ben, change, message):
    match = restored_twice(asha, ben)
    record = record_of(client, play_on(match))
    record["dice"]["later"][1] |= change
    with pytest.raises(BadRecord, match=message):
        verify(read_record(record))
