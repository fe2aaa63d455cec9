"""What a frame gives a page to read aloud."""

import re

import pytest

from accounts.models import User
from games.realtime.frames import frame_of
from games.rules.registry import GAMES
from games.services import Entrant
from games.snapshots import update_between, update_of
from tests.support.matches import append, barakatta, new_match, play_on

COUNTS_OR_THROWS = ("dice", "shells", "enter", "note", "reverse")


@pytest.mark.parametrize("game", GAMES)
def test_every_throw_and_caption_is_spoken_and_no_box_number(asha, ben, game):
    match = play_on(new_match(asha, ben, game=game), 100)
    for at in range(match.version):
        frame = frame_of(update_between(match, at, at + 1), ())
        assert not re.search(r"\d", frame["speech"]["after"])
        for beat in frame["beats"]:
            assert beat.speech.isdigit() == (beat.kind in ("dice", "shells"))
            assert beat.speech or not beat.caption
            assert beat.kind in COUNTS_OR_THROWS or not re.search(r"\d", beat.speech)


def test_one_device_hears_who_killed_whose_coin_and_the_turn_is_not_repeated(asha, ben):
    match = append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 4")
    frame = frame_of(update_of(match, 1), (0, 1))
    (kill,) = (beat.speech for beat in frame["beats"] if beat.kind == "kill")
    assert ("asha" in kill, "ben" in kill, frame["speech"]["after"]) == (True, True, "")


def test_the_end_is_spoken_with_who_gave_up(asha, ben):
    speech = frame_of(update_of(append(new_match(asha, ben), "resign 0"), 0), (1,))["speech"]
    assert speech["after"].startswith("asha")
    assert speech["after"].endswith(speech["headline"])


def test_the_computer_leaves_time_for_speech_even_with_no_animation(asha):
    User.objects.filter(pk=asha.pk).update(speed="instant", read_aloud=True)
    match = append(new_match(asha, Entrant("Myna", None, bot="easy")), "roll 1 2")
    assert (match.bot_due - match.moved).total_seconds() > 2
