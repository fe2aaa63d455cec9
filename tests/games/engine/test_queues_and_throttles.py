"""One visitor's heavy work delays only that visitor."""

import json
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.contrib.auth.models import AnonymousUser

from accounts.models import Friendship, User
from accounts.ratelimits import RateLimited
from games.engine import processes, reviews
from games.history.playback import Playback
from games.models import Review, Upload
from games.records.replaying import LONGEST_TURN
from games.rules import rules_for
from games.views import throttle
from tests.support.matches import append, new_match
from tests.support.pages import soup, text
from tests.support.services import wait_until
from tests.support.sockets import client_for

GOOSE = rules_for("goose")
QUICK, SLOW = ("odds.odds", GOOSE, GOOSE.initial(2, 0)), ("odds.odds", GOOSE, GOOSE.initial(3, 0))


def record(actions, game="barakatta"):
    return json.dumps({"format": 1, "game": game, "players": ["a", "b"], "first": 0, "actions": actions})


def test_a_turn_that_never_ends_is_refused_and_one_stored_earlier_says_why(client, db):
    endless, cause = record(["throw 12"] * 20_000), f"action {LONGEST_TURN + 1} makes a turn longer than the limit"
    assert cause in text(client.post("/records/new/", {"text": endless}))
    address = Upload.objects.create(record=endless).get_absolute_url()
    assert all(cause in text(client.get(address + more)) for more in ("", "?at=5"))
    assert client.post("/records/new/", {"text": record(["throw 12"] * LONGEST_TURN)}).status_code == 302


@pytest.mark.slow
def test_questions_are_answered_by_rank_and_then_in_turns():
    engine, order = processes.EngineProcess(), []
    first = engine.ask(*SLOW, asker="first")
    wait_until(first.running)
    askers = [*[("greedy", processes.ONLOOKER)] * 9, ("other", processes.ONLOOKER), ("playing", processes.PLAYER)]
    for asker, rank in askers:
        answer = engine.ask(*QUICK, asker=asker, rank=rank)
        answer.add_done_callback(lambda done, asker=asker: order.append("refused" if done.exception() else asker))
    wait_until(lambda: len(order) == len(askers), 100)
    assert order == ["refused", "playing", "greedy", "other", *["greedy"] * 7]


@pytest.mark.slow
def test_an_engine_process_that_is_killed_or_too_slow_is_replaced():
    engine, before = processes.EngineProcess(), set(multiprocessing.active_children())
    for is_thinking in (True, False):
        answer = engine.ask(*QUICK)
        (child,) = wait_until(lambda: set(multiprocessing.active_children()) - before)
        if not is_thinking:
            answer.result()
        child.kill()
        assert answer.result()["exact"]
    assert engine.ask(*QUICK).result()["exact"]
    engine.seconds = 0.01
    with pytest.raises(TimeoutError):
        engine.ask(*SLOW).result()
    engine.seconds = 60
    assert engine.ask(*QUICK).result()["exact"]


@pytest.mark.slow
def test_reviews_take_turns_and_a_long_one_is_in_nobodys_way(asha, ben, monkeypatch):
    def ask(subject, asker):
        return reviews.review_of(Playback.of(subject), asker).pk

    def upload(actions=()):
        return Upload.objects.create(record=record(actions))

    monkeypatch.setattr(reviews, "LONG", 20)
    long = ask(upload(["throw 2"] * 21), "patient")
    greedy = [ask(upload(), "greedy") for _ in range(3)]
    others = [ask(upload(), "other"), ask(append(new_match(asha, ben), "resign 0"), "asha")]
    done = []
    for _ in range(5):
        reviews.make_next()
        done += Review.objects.filter(due=None).exclude(pk__in=done).values_list("pk", flat=True)
    assert done == [others[1], greedy[0], others[0], *greedy[1:]]
    reviews.make_next_long()
    assert len(Review.objects.get(pk=long).findings["chances"]) == 22


def test_a_visitor_has_only_so_many_long_pages_waiting(rf):
    let_go, entered = threading.Event(), []

    def visit(address):
        request = rf.get("/", REMOTE_ADDR=address)
        request.user = AnonymousUser()
        with throttle.wait_in_queue(request):
            entered.append(address)
            let_go.wait()

    with ThreadPoolExecutor(20) as pool:
        visits = [pool.submit(visit, "192.0.2.1") for _ in range(throttle.MOST_WAITING + 1)]
        (refused,) = wait_until(lambda: entered and [each for each in visits if each.done()])
        assert (type(refused.exception()), entered) == (RateLimited, ["192.0.2.1"])
        let_go.set()
    assert len(entered) == throttle.MOST_WAITING


def everything_listed(client, path, selector):
    found, query = [], ""
    while query is not None:
        page = soup(client.get(path + query))
        rows = page.select(selector)
        assert len(rows) <= 30
        found += [row["href"] for row in rows]
        query = (page.select_one("a[rel=next]") or {}).get("href")
    return found


@pytest.mark.both_databases
@pytest.mark.slow
def test_long_lists_come_a_page_at_a_time(asha, ben):
    matches = [new_match(asha, ben).get_absolute_url() for _ in range(65)]
    people = [User.objects.create_user(f"friend{letter}{other}") for letter in "abcdefgh" for other in "stuvwxyz"]
    Friendship.objects.bulk_create(Friendship(asker=person, asked=asha, is_accepted=True) for person in people)
    client = client_for(asha)
    assert sorted(everything_listed(client, "/", "#lists .rows a")) == sorted(matches)
    assert everything_listed(client, "/friends/", "#friends a") == [person.get_absolute_url() for person in people]
    assert {client.get(f"/?page={page}").status_code for page in ("0", "x", "9" * 5000, "²")} == {200}


def test_a_visitor_cannot_have_more_than_a_few_requests_waiting_for_chances(client, rf, asha, ben):
    path, request = f"/matches/{new_match(asha, ben).pk}/odds/", rf.get("/")
    request.user = AnonymousUser()
    with ExitStack() as waiting:
        for _ in range(throttle.MOST_WAITING):
            waiting.enter_context(throttle.limit_waiting(request))
        assert client.get(path).status_code == 429
