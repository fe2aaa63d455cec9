import json
import subprocess
import sys

import pytest
from django.db.models import F

from games.models import Action, Match, Rating
from games.realtime.frames import frame_of
from games.snapshots import update_of
from live.encoding import encode
from tests.support.matches import append, new_match, play_on
from tests.support.remote import RemotePage
from tests.support.server import ROOT

from . import checks

pytestmark = pytest.mark.slow


@pytest.mark.timeout(700)
def test_a_short_chaos_run_loses_nothing():
    command = [sys.executable, "-m", "tests.chaos", "--short", "--default"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    result = json.loads(run.stdout.splitlines()[-1])
    assert result["matches"] >= 8
    assert result["faults"] == {"server killed": 1, "connections dropped": 1}


PLANTED = {
    "was shown action 10, which is not in the log": lambda: Action.objects.filter(number=10).update(text="resign 1"),
    "does not have the 11 actions": lambda: Action.objects.filter(number=4).delete(),
    "does not replay to its stored position": lambda: Match.objects.update(
        position=Match.objects.get().position | {"killed": [True, True]}
    ),
    "the seed does not match": lambda: Match.objects.update(seed="0" * 64),
    "stuck": lambda: Match.objects.update(finished=None),
    "not applied exactly once": lambda: Rating.objects.update(matches=F("matches") + 1),
    "the clock played action 3": lambda: Action.objects.filter(number=3).update(source="clock"),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_the_checker_finds_a_planted_fault(asha, ben, fault):
    match = append(play_on(new_match(asha, ben, game="barakatta", is_rated=True), 10), "resign 0")
    page = RemotePage(match.pk, "")
    page.user_id = asha.pk
    page.take(encode(frame_of(update_of(match), (0,))))
    assert checks.everything([page]) == []
    PLANTED[fault]()
    assert fault in " ".join(checks.everything([page]))
