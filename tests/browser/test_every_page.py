"""Every kind of page, with scripts and without. A page is loaded once, and then checked in each way."""

import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings

from accounts.models import User
from tests.support.browser import DESKTOP, PHONE
from tests.support.sockets import client_for
from tests.support.tour import pages_to_see

from .actions import WCAG, violations

pytestmark = pytest.mark.timeout(600)
OF_COLOUR_AND_SIZE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
"""The rules of axe whose result depends on the theme or the screen."""
MENUS = "document.querySelectorAll('.menu').length"
OPEN_DETAILS = "(selector) => document.querySelectorAll(selector).forEach((each) => (each.open = true))"
# A rules page has thousands of shapes, which take most of the time. No check here can tell anything about them.
EMPTY_DRAWINGS = """(page = document) => page.querySelectorAll("svg[aria-hidden=true]:not(:has(a, [tabindex]))")
    .forEach((each) => each.replaceChildren())"""
STICKING_OUT = """document.documentElement.scrollWidth <= innerWidth ? null :
    [...document.querySelectorAll("body :not(svg *)")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth).slice(0, 3)
    .map((each) => each.outerHTML.slice(0, 60))"""
CLIPPED = r"""[...document.querySelectorAll("body :not(svg *, .brand, .brand *, select, option, input, textarea)")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const isCut = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        return box.right > innerWidth + 1 || box.left < -1 || isCut;
    })
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, .shapes, .skip"))
    .filter((each) => each.textContent.trim() && !/WWW|MMM/.test(each.textContent))
    .map((each) => each.textContent.trim().replace(/\s+/g, " ").slice(0, 50))"""
# Shows each in place of the open page. That is quicker than loading it, because the style sheets stay.
CLIPPED_BY_LANGUAGE = f"""(translations) => Object.fromEntries(translations.map((html) => {{
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const each of page.querySelectorAll("main details")) each.open = true;
    ({EMPTY_DRAWINGS})(page);
    document.body.replaceWith(page.body);
    document.documentElement.lang = page.documentElement.lang;
    return [page.documentElement.lang, {CLIPPED}];
}}))"""
MARKS_OF_FORMS = """[...document.querySelectorAll("form[method=post]:has(button)")]
    .map((form) => Boolean(form.querySelector("[name=once]")))"""
OTHER_LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]


def sideways_scrolling(page):
    parts = page.evaluate(STICKING_OUT)
    return [] if parts is None else [(page.url, "scrolls sideways", page.viewport_size, parts)]


def sideways_scrolling_with_large_text(page, devtools):
    """At 150 percent, and with the menu open too. On a television, the text's size follows the screen alone."""
    if page.url.endswith("/screen/"):
        return []
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 24, "fixed": 20}})
    page.evaluate(OPEN_DETAILS, "details")
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "24px"
    found = sideways_scrolling(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    page.evaluate("document.querySelector('.menu')?.removeAttribute('open')")
    return found


def numbers_with_a_comma(html):
    """In attributes that are not read out. French writes 0.5 as 0,5, which a browser cannot read."""
    page = BeautifulSoup(html if re.search(r"\d,\d", html) else "", "html.parser")
    words = ("aria-label", "title", "alt")
    values = (str(value) for each in page.find_all() for name, value in each.attrs.items() if name not in words)
    return sorted(value for value in values if re.search(r"\d,\d", value))


def test_no_page_breaks_wcag_or_scrolls_sideways(visit, asha, ben, chitra, dev):
    found = []
    for user, paths in pages_to_see(asha, ben, chitra, dev).items():
        page = visit(user, viewport=PHONE)
        devtools = page.context.new_cdp_session(page)
        screens = [(PHONE, "light", WCAG), (DESKTOP, "dark", OF_COLOUR_AND_SIZE)]
        for path in paths:
            page.goto(path)
            assert page.evaluate(MENUS) == bool(user and not path.endswith("/screen/"))
            page.evaluate(f"({EMPTY_DRAWINGS})()")
            for viewport, scheme, rules in screens:
                page.set_viewport_size(viewport)
                page.emulate_media(color_scheme=scheme)
                page.evaluate(OPEN_DETAILS, "main details")
                found += violations(page, rules) + sideways_scrolling(page)
                if viewport == PHONE:
                    found += sideways_scrolling_with_large_text(page, devtools)
            # The next page begins on the screen on which this one ended, which saves laying it out again.
            screens.reverse()
    assert found == []


def test_without_scripts_every_page_fits_a_phone_with_large_text_and_in_every_language(visit, asha, ben, chitra, dev):
    """While each page is open, this also checks that its forms have `{% once %}`, and that its numbers can be read."""
    User.objects.update(auto_earned=False)
    found, forms = [], []
    for user, paths in pages_to_see(asha, ben, chitra, dev).items():
        page, client = visit(user, viewport=PHONE, java_script_enabled=False), client_for(user)
        devtools = page.context.new_cdp_session(page)
        for path in paths:
            page.goto(path)
            forms += [(path, has_mark) for has_mark in page.evaluate(MARKS_OF_FORMS)]
            found += sideways_scrolling_with_large_text(page, devtools)
            # The host's page is not translated.
            if path != "/host/":
                pages = [client.get(path, follow=True, HTTP_ACCEPT_LANGUAGE=code).text for code in OTHER_LANGUAGES]
                clipped = page.evaluate(CLIPPED_BY_LANGUAGE, pages)
                assert list(clipped) == OTHER_LANGUAGES, path
                found += [(path, language, text) for language, texts in clipped.items() for text in texts]
                if in_french := numbers_with_a_comma(pages[OTHER_LANGUAGES.index("fr")]):
                    assert in_french == numbers_with_a_comma(client.get(path, follow=True).text), path
    assert found == []
    assert len(forms) > 50
    assert [path for path, has_mark in forms if not has_mark] == []
