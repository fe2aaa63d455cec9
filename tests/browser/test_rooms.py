"""A family in its room."""

from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from lobby.models import Championship, Pairing, Room
from lobby.rooms import manage
from tests.support.browser import PHONE, follow, go, wait_for_match, wait_until_live
from tests.support.matches import fresh, set_position
from tests.support.rooms import room_of
from tests.support.services import wait_until
from tests.support.slow_link import SlowLink

from .actions import play, tap


def come_in(page, link, nickname):
    page.goto(link)
    page.get_by_label("What is your name?").fill(nickname)
    follow(page.get_by_role("button", name="Join the room"))
    wait_until_live(page)
    return page


def back_to_the_room(page):
    follow(page.get_by_role("link", name="Back to the room"))
    wait_until_live(page)


def say_ready(page, pairing):
    """The last tap starts the match, and the page may go there before the tap is answered. So `follow` could fail."""
    page.locator(f"#ready-{pairing.pk}").click()
    expect(page.locator(f"#ready-{pairing.pk}")).to_have_count(0)
    wait_until_live(page)


def play_at(match, pages):
    """Whoever begins wins with one roll."""
    seated = [pages[seat.name] for seat in match.seats.all()]
    for page in seated:
        wait_for_match(page)
    squares = [60 if seat == match.turn else 0 for seat in range(len(seated))]
    play(set_position(match, {"squares": squares, "turn": match.turn}, "roll 1 2"), seated, tap)
    return seated


def test_a_member_makes_a_room_and_plays_a_knockout_with_two_guests_across_a_restart(visit, own_server, asha):
    host = visit(asha, own_server)
    follow(go(host, "/").get_by_role("link", name="Make a room for your family"))
    host.get_by_label("Name of the room").fill("The Iyers")
    follow(host.get_by_role("button", name="Make the room"))
    link = host.url
    pages = {name: come_in(visit(server=own_server, viewport=PHONE), link, name) for name in ("Paati", "Appa")}
    pages["asha"] = host
    User.objects.update(speed="instant")
    expect(host.locator(".bench .here")).to_have_count(3)

    follow(host.get_by_role("link", name="Make a championship"))
    host.get_by_label("How is it played?").select_option("Knockout: the loser is out")
    follow(host.get_by_role("button", name="Invite everyone in the room"))
    for page in pages.values():
        follow(page.get_by_role("button", name="Join the championship"))
    follow(host.get_by_role("button", name="Start the championship"))
    for is_the_final in (False, True):
        pairing = wait_until(Pairing.objects.filter(state="called").first)
        for entry in pairing.sides:
            say_ready(pages[str(entry)], pairing)
        if is_the_final:
            for entry in pairing.sides:
                wait_for_match(pages[str(entry)])
            own_server.restart()
        pairing.refresh_from_db()
        for page in play_at(pairing.match, pages):
            back_to_the_room(page)

    champion = pairing.match.seats.get(number=fresh(pairing.match).winner).name
    expect(go(host, link).locator("#title")).to_have_text(f"Champion: {champion}")
    assert Championship.objects.get().winner.name == champion
    follow(host.get_by_role("link", name="Score book"))
    expect(host.locator("#all-time tbody tr")).to_have_count(3)


def test_chat_a_new_phone_and_a_removal_all_show_without_reloading(visit, asha):
    keeper, paati, kutti = room_of(asha, "Paati", "Kutti")
    room = keeper.room
    host, child, phone = go(visit(asha), room), go(visit(kutti.user, viewport=PHONE), room), visit(viewport=PHONE)
    phone.goto(room.get_absolute_url())
    follow(phone.get_by_role("link", name="Ask for your place back"))
    phone.get_by_label("What is your name in the room?").fill("Paati")
    follow(phone.get_by_role("button", name="Get a code"))
    code = phone.inner_text("#code")
    host.get_by_label("Their code").fill(code[:2])
    child.get_by_label("Your message").fill("Paati is coming")
    child.get_by_role("button", name="Send").dblclick()
    expect(host.locator("#said li")).to_have_text(["Kutti Paati is coming"])
    expect(host.get_by_label("Their code")).to_be_focused()
    host.keyboard.type(code[2:])
    follow(host.get_by_role("button", name="Give the place"))
    expect(phone.locator(f"#person-{paati.pk}")).to_contain_text("Here")
    expect(child.locator(".handover")).to_contain_text("asha typed the code")

    follow(host.locator(f"#person-{kutti.pk}"))
    host.get_by_text("Remove from the room").click()
    follow(host.get_by_role("button", name="Yes, remove"))
    expect(child.get_by_text("This is asha’s room.")).to_be_visible()
    assert Room.objects.get().token in host.input_value("#link")
    phone.get_by_label("Your message").fill("Still here")
    phone.keyboard.press("Enter")
    expect(phone.locator("#said li")).to_have_text(["Paati Still here"])
    phone.close()
    expect(go(host, room).locator(f"#person-{paati.pk}")).to_contain_text("Away", timeout=45_000)


def test_two_taps_on_a_slow_link_and_a_second_tab_make_one_guest_and_one_match(visit, server, asha):
    (keeper,) = room_of(asha)
    host = go(visit(asha), keeper.room)
    with SlowLink(server, 0.3) as link:
        phone = visit(server=link, viewport=PHONE, java_script_enabled=False)
        phone.goto(keeper.room.get_absolute_url())
        phone.get_by_label("What is your name?").fill("Paati")
        phone.get_by_role("button", name="Join the room").dblclick()
        expect(phone.locator("#deal")).to_have_text("Play Goose with asha")
        tab = phone.context.new_page()
        tab.goto(phone.url)
        for page in (phone, tab):
            page.locator("#deal").dblclick()
            expect(page.locator("#match")).to_be_visible()
    wait_for_match(host)
    assert (User.objects.count(), Match.objects.count()) == (2, 1)


def test_an_open_page_gets_a_new_address_for_the_video_call(visit, asha, ben):
    keeper, _ = room_of(asha, ben)
    manage.update(keeper, call_url="https://call.example/old")
    page = go(visit(ben), keeper.room)
    manage.update(keeper, call_url="https://call.example/new")
    expect(page.locator("#call")).to_have_attribute("href", "https://call.example/new")
