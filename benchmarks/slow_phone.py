"""How quickly a slow phone on a slow link answers: `python -m benchmarks.slow_phone`.

Chromium runs with its CPU slowed four times, and reaches the site through a proxy with a round trip of 300 ms.
"""

import json
import os
import statistics
import time
from collections import defaultdict
from typing import Any

import django
from django.core.management import call_command
from playwright.sync_api import Page

ROUNDS, ROUND_TRIP, CPU_SLOWDOWN = 5, 0.3, 4
FINGER_DOWN_MS = 60
NOTE_FIRST_MOTION = """() => {
  window.motion = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
    const isMoving = (each) => each.currentTime > 0 && each.effect.target.matches("#pieces .piece");
    const look = () => document.getAnimations().some(isMoving)
      ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { capture: true, once: true }));
}"""


def tap(page: Page, selector: str) -> None:
    """Touches the middle of an element, without waiting for it to stand still."""
    box = page.locator(selector).first.bounding_box()
    assert box
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser = page.context.new_cdp_session(page)
    browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    page.wait_for_timeout(FINGER_DOWN_MS)
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def play_a_turn(page: Page) -> dict[str, float]:
    """A throw of 12, the extra throw of 3, and a move for each. Every tap comes as soon as the page takes it."""
    began = time.monotonic()
    tap(page, "#throw")
    page.wait_for_selector("#match[data-version='2']:not(.animating) .movable")
    page.evaluate(NOTE_FIRST_MOTION)
    tap(page, ".movable[data-at='13']")
    motion = page.evaluate("window.motion")
    page.wait_for_selector("#play [name=version][value='3']", state="attached")
    tap(page, "#pieces [data-seat='0'][data-at='1']")
    page.wait_for_selector("#match[data-version='4']:not(.animating)")
    return {"tap_to_first_motion_ms": motion, "whole_turn_ms": 1000 * (time.monotonic() - began)}


def main() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    django.setup()
    call_command("migrate", verbosity=0)

    from accounts.models import User
    from tests.support.browser import FINGER, chromium, go, new_page
    from tests.support.matches import barakatta, load_dice
    from tests.support.server import Server
    from tests.support.slow_link import SlowLink

    asha, ben = (User.objects.create_user(name, auto_move=False) for name in ("Asha", "Ben"))
    found: dict[str, list[Any]] = defaultdict(list)
    with Server() as server, SlowLink(server, ROUND_TRIP) as link, chromium() as browser:
        for _ in range(ROUNDS):
            match = load_dice(barakatta(asha, ben, near=[1, 13], far=[0, 0]), "throw 12", "throw 3")
            page = new_page(browser, link, asha, reduced_motion="no-preference", **FINGER)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            for visit in ("first", "second"):
                page.goto("about:blank")
                began = time.monotonic()
                go(page, match)
                found[f"opening_{visit}_visit_ms"].append(1000 * (time.monotonic() - began))
                painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
                found[f"board_shown_{visit}_visit_ms"].append(painted)
            for name, value in play_a_turn(page).items():
                found[name].append(value)
            page.context.close()
    summary = {name: [round(each(values)) for each in (statistics.median, min, max)] for name, values in found.items()}
    print(json.dumps({"columns": ["median", "least", "most"], **summary}))


if __name__ == "__main__":
    main()
