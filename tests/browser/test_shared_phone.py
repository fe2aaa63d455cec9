"""A phone that changes hands, and a guest who changes phones."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lobby.models import Subscription
from lobby.notifications import subscriptions
from lobby.rooms import room_matches
from tests.conftest import PASSWORD
from tests.support.browser import PHONE, follow, go, wait_for_match
from tests.support.notifications import PushService
from tests.support.rooms import again, room_of, terms
from tests.support.services import wait_until
from tests.support.slow_link import SlowLink


@pytest.mark.parametrize("has_script", [True, False])
def test_a_daughter_borrows_the_phone_on_a_slow_link_with_a_second_tab_open(visit, server, asha, ben, has_script):
    _, thatha = room_of(asha, "Thatha")
    with SlowLink(server, 0.1) as link:
        phone = visit(thatha.user, link, viewport=PHONE, java_script_enabled=has_script)
        tab = phone.context.new_page()
        tab.goto(thatha.room.get_absolute_url())
        phone.goto("/accounts/login/")
        phone.get_by_label("Name").fill("ben")
        phone.get_by_label("Password").fill(PASSWORD)
        phone.get_by_role("button", name="Log in").dblclick()
        expect(phone.locator("h1")).to_have_text("Are you Thatha?")
        if has_script:
            assert Axe().run(phone).violations_count == 0
        phone.get_by_role("button", name="No, I am someone else").dblclick()
        expect(phone.locator("h1")).to_have_text("Hello, ben")
        phone.click(".menu summary")
        phone.get_by_role("button", name="Log out").dblclick()
        expect(phone.locator("h1")).to_have_text("Hello, Thatha")
        follow(phone.get_by_role("link", name="The Iyers"))
        expect(phone.locator(f"#person-{thatha.pk}")).to_contain_text("Thatha")


def test_a_matchs_link_on_a_new_phone_leads_to_the_whole_place_with_no_reload(visit, asha):
    keeper, ravi = room_of(asha, "Ravi")
    match = room_matches.create_match([keeper, ravi], **terms())
    host, phone = go(visit(asha), match), visit(viewport=PHONE)
    phone.goto(match.get_absolute_url())
    follow(phone.get_by_role("link", name="Ask for your place back"))
    follow(phone.get_by_role("button", name="Get a code"))
    host.get_by_label("Their code").fill(phone.inner_text("#code"))
    follow(host.get_by_role("button", name="Give the place"))
    wait_for_match(phone)
    expect(phone.locator("#players")).to_contain_text("Ravi (you)")
    assert again(ravi).user != ravi.user


def test_a_browser_whose_subscription_was_dropped_subscribes_again(visit, asha):
    """Chromium cannot subscribe without Google's service, so the page is handed a subscription."""
    with PushService() as service:
        fresh = service.subscription() | {"endpoint": "https://fcm.googleapis.com/new"}
    page = visit(asha, service_workers="allow")
    page.add_init_script(f"""
        const {{ endpoint, ...keys }} = {fresh};
        PushManager.prototype.permissionState = async () => "granted";
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({{ endpoint, keys }}) }});
    """)
    subscriptions.add(asha, page.context.cookies()[0]["value"], "https://fcm.googleapis.com/old")
    Subscription.objects.update(has_expired=True)
    page.goto("/")
    wait_until(subscriptions.working(asha).exists)
    assert Subscription.objects.get().endpoint == fresh["endpoint"]
