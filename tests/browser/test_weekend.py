"""A festival weekend: nine people on six phones."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from lobby.models import Championship, Evening, Pairing
from lobby.rooms.championships.services import be_ready
from tests.conftest import PASSWORD
from tests.support.browser import PHONE, follow, go, wait_for_match, wait_until_live
from tests.support.matches import append, fresh
from tests.support.rooms import again, room_of
from tests.support.services import wait_until

from .actions import violations
from .test_rooms import come_in, play_at, say_ready


def add(page, name, language="English"):
    follow(page.get_by_role("link", name="Add someone on this phone"))
    page.get_by_label("Their name").fill(name)
    page.get_by_label("Their language").select_option(label=language)
    follow(page.get_by_role("button", name="Add this person"))
    wait_until_live(page)
    return page


def test_nine_people_on_six_phones_agree_on_a_time_play_and_finish_a_championship(visit, own_server, asha):
    room = room_of(asha)[0].room
    link, host = room.get_absolute_url(), go(visit(asha, own_server, timezone_id="Europe/Amsterdam"), room)
    zones = {"Paati": "Asia/Kolkata", "Amma": "America/Toronto", "Appa": "UTC", "Mama": "UTC", "Athai": "UTC"}
    phones = {
        name: come_in(visit(server=own_server, viewport=PHONE, timezone_id=zone), link, name)
        for name, zone in zones.items()
    }
    phones["asha"] = host
    pages = phones | {"Thatha": add(phones["Paati"], "Thatha", "தமிழ்"), "Kutti": add(host, "Kutti")}
    pages["Ravi"] = add(phones["Amma"], "Ravi")
    User.objects.update(speed="instant")

    follow(pages["Thatha"].locator(".holders").get_by_role("button", name="Thatha"))
    expect(pages["Thatha"].locator("html")).to_have_attribute("lang", "ta")
    follow(pages["Paati"].locator(".holders").get_by_role("button", name="Paati"))

    follow(host.get_by_role("link", name="Game evenings"))
    host.get_by_label("Day").fill(str((timezone.now() + timedelta(days=2)).date()))
    host.get_by_label("Time", exact=True).fill("15:00")
    host.get_by_label("Every week").check()
    expect(host.locator("#times li", has_text="Thatha")).to_contain_text(":30")
    follow(host.get_by_role("button", name="Propose this time"))
    follow(pages["Paati"].get_by_role("button", name="I am coming"))
    expect(go(host, link).locator(".evening")).to_contain_text("Coming: asha and Paati")

    expect(host.locator(".bench .here")).to_have_count(9)
    host.get_by_role("button", name="Play Goose with everyone here").click()
    wait_for_match(host)
    tables = list(Match.objects.all())
    assert [match.seats.count() for match in tables] == [3, 3, 3]
    wait_for_match(pages["Paati"])
    assert violations(pages["Paati"]) == []
    play_at(tables[0], pages)
    for match in tables[1:]:
        for seat in match.seats.all():
            wait_for_match(pages[seat.name])
        append(match, "resign 1", "resign 2")

    follow(go(host, link).get_by_role("link", name="Make a championship"))
    host.get_by_label("Password of asha").fill(PASSWORD)
    follow(host.get_by_role("button", name="Continue"))
    host.get_by_label("How is it played?").select_option("heats")
    host.get_by_label("When does it start?").select_option(index=1)
    follow(host.get_by_role("button", name="Invite everyone in the room"))
    host.get_by_text("Add people to the championship").click()
    for box in host.locator("#enter-people").get_by_role("checkbox").all():
        box.check()
    follow(host.get_by_role("button", name="Add them"))
    Evening.objects.update(starts=timezone.now())
    # The first group and the final are played on the phones.
    for is_on_the_phones in (True, False, False, True):
        pairing = wait_until(Pairing.objects.filter(state="called").first)
        if not is_on_the_phones:
            for entry in pairing.players:
                be_ready(entry.resident, pairing.championship_id)
            append(again(pairing).match, "resign 1", "resign 2")
            continue
        for page in {pages[entry.person] for entry in pairing.players}:
            say_ready(go(page, link), pairing)
        pairing.refresh_from_db()
        play_at(pairing.match, pages)

    champion = pairing.match.seats.get(number=fresh(pairing.match).winner).name
    wait_until(Championship.objects.exclude(finished=None).exists)
    expect(go(host, link).locator("#title")).to_have_text(f"Champion: {champion}")
    seats = [(seat.name, seat.number == match.winner) for match in Match.objects.all() for seat in match.seats.all()]
    played, won = Counter(name for name, _ in seats), Counter(name for name, has_won in seats if has_won)
    follow(host.get_by_role("link", name="Score book"))
    rows = {tuple(row.split()) for row in host.locator("#all-time tbody tr").all_inner_texts()}
    assert (rows, won.total()) == ({(name, str(won[name]), str(played[name])) for name in pages}, 7)
