"""When a page is told to fetch what it may have missed."""

from contextlib import ExitStack

import pytest

from games.realtime import refreshes
from tests.support.matches import new_match
from tests.support.sockets import open_socket


@pytest.fixture
def _no_page_waits(monkeypatch):
    monkeypatch.setattr(refreshes, "_last_at", float("-inf"))


@pytest.mark.usefixtures("_no_page_waits")
def test_two_thousand_pages_that_come_back_together_take_turns():
    waits = [refreshes.seconds_to_wait(count) for count in range(1, 2001)]
    assert waits[0] == 0
    assert sum(wait < refreshes.SOCKETS_FIRST for wait in waits) < 40
    assert waits[999::1000] == pytest.approx([140, 265], abs=5)


@pytest.mark.usefixtures("_no_page_waits")
def test_a_client_that_keeps_reconnecting_cannot_make_a_family_wait():
    assert max(refreshes.seconds_to_wait(8) for _ in range(2000)) == 1


def test_match_pages_take_turns_and_a_page_of_lists_does_not_wait(server, asha, ben):
    path = f"{new_match(asha, ben).get_absolute_url()}socket/"
    with ExitStack() as stack:
        pages = [stack.enter_context(open_socket(server, path)) for _ in range(16)]
        home = stack.enter_context(open_socket(server, "/socket/", asha))
        assert max(page.next("missed")["wait"] for page in pages) > 0
        assert home.next("missed")["wait"] == 0
