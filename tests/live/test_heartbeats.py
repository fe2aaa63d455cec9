"""How often a socket gets a heartbeat, and what a page gets as it comes back."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.realtime.lookups import statuses, to_follow
from live import heartbeat
from tests.support.matches import append, fresh, new_match
from tests.support.rooms import added, room_of
from tests.support.sockets import open_socket


@pytest.mark.parametrize(
    ("clock", "minutes_ago", "is_over", "is_live"),
    [
        (120, 60, False, True),
        (0, 4, False, True),
        (86_400, 4, False, True),
        (86_400, 6, False, False),
        (120, 0, True, False),
    ],
)
def test_a_match_is_live_on_a_short_clock_or_after_a_recent_move(asha, ben, clock, minutes_ago, is_over, is_live):
    match = append(new_match(asha, ben, clock=clock), *["resign 0"] * is_over)
    Match.objects.update(moved=timezone.now() - timedelta(minutes=minutes_ago))
    found, missing = statuses([match.pk, "nothing"])
    assert (found.is_live, missing) == (is_live, None)


def test_a_move_need_not_wait_for_a_whole_batch_of_heartbeats():
    async def scene():
        done = []
        asyncio.get_running_loop().call_soon(done.append, "move")
        async for number in heartbeat.a_few_at_a_time(range(heartbeat.BATCH)):
            done.append(number)
        return done

    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(asyncio.run, scene()).result()
    assert (done.index("move"), len(done)) == (heartbeat.SENT_AT_ONCE, heartbeat.BATCH + 1)


def test_each_phone_follows_the_matches_of_its_own_people(asha, ben, chitra):
    (child,) = added(room_of(asha)[0], "Kutti")
    match, _ = new_match(child.user, ben), append(new_match(asha, chitra), "resign 0")
    found = [(set(people), matches) for people, matches in to_follow([asha.pk, ben.pk, chitra.pk])]
    assert found == [({asha.pk, child.user_id}, [match.pk]), ({ben.pk}, [match.pk]), ({chitra.pk}, [])]


def test_a_page_that_is_up_to_date_gets_no_frame_and_a_hidden_one_fewer_heartbeats(server, asha, ben):
    match = append(new_match(asha, ben, clock=120), "roll 1 2")
    path = f"{match.get_absolute_url()}socket/?since={match.stamp}&revision="
    with open_socket(server, f"{path}{match.revision - 1}", ben) as behind:
        assert behind.next("match", "beat")["type"] == "match"
    Match.objects.update(deadline=match.deadline + timedelta(seconds=30))
    with open_socket(server, f"{path}{match.revision}", ben) as socket:
        first = socket.next("match", "beat")
        assert (first["type"], first["next"]) == ("beat", 4)
        assert first["deadline"] == pytest.approx(fresh(match).deadline.timestamp(), abs=0.1)
        socket.say(type="looking", visible=False)
        assert socket.next("beat", next=60)
        socket.play(1, match.stamp)
        assert socket.next("match")["since"] == 1
        socket.say(type="looking", visible=True)
        assert socket.next("beat", next=4)
