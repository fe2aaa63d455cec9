"""Takes the README's pictures from a real server: `make screenshots`."""

import base64
import os
from pathlib import Path

import django
from django.core.management import call_command
from playwright.sync_api import Browser

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ICONS = Path(__file__).parents[1] / "static" / "icons"


def preview_card(browser: Browser) -> None:
    """Draws the picture that a chat app shows for a challenge's link."""
    page = browser.new_page(viewport={"width": 800, "height": 420})
    veranda = (ICONS / "veranda.svg").read_text()
    page.set_content(f'<body style="margin:0;background:#faf3e6"><div style="width:660px;margin:auto">{veranda}')
    page.screenshot(path=ICONS / "card.png")


def main() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    django.setup()
    call_command("migrate", verbosity=0)

    from accounts.models import User
    from tests.support.browser import PHONE, chromium, go, new_page
    from tests.support.matches import append, barakatta, new_match
    from tests.support.server import Server

    asha, ben, chitra, dev = (User.objects.create_user(name) for name in ("Asha", "Ben", "Chitra", "Dev"))
    goose = append(new_match(ben, chitra, dev, start={"squares": [26, 33, 4], "turn": 1}), "roll 3 5", "roll 4 1")
    chase = barakatta(
        asha, ben, near=[0, 0, 4, 17, 30, 48], far=[-1, -1, 0, 3, 10, 19], killed=(True, False), thrown=[5, 3]
    )
    with Server() as server, chromium() as browser:
        pictures = []
        for user, match, scheme in [(chitra, goose, "dark"), (asha, chase, "light"), (ben, goose, "light")]:
            page = go(
                new_page(browser, server, user, viewport=PHONE, color_scheme=scheme, device_scale_factor=2),
                match,
            )
            if match == chase:
                page.click(".movable[data-at='4']")
            pictures.insert(0, base64.b64encode(page.screenshot()).decode())
        page = browser.new_page(viewport={"width": 1176, "height": 664})
        frame = "width:360px;margin:10px 14px;border:2px solid #94795a;border-radius:20px"
        images = "".join(f'<img style="{frame}" src="data:image/png;base64,{each}">' for each in pictures)
        page.set_content(f'<body style="margin:0;display:flex">{images}')
        page.screenshot(path=IMAGES / "phones.png", omit_background=True)
        preview_card(browser)


if __name__ == "__main__":
    main()
