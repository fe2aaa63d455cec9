"""Each language that is offered is complete, current and safe to put in a page."""

import re
from collections import Counter
from pathlib import Path

import allauth
import django
import pytest
from babel.messages import Message
from babel.messages.pofile import read_po
from django.conf import settings

from tests.support.server import ROOT

OFFERED = [code for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w+\}")
TAG = re.compile(r"<[^>]*>")
pytestmark = pytest.mark.slow


def catalogue_at(folder, language):
    with Path(folder, language, "LC_MESSAGES/django.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def faults_in(message):
    english, faults = forms(message.id)[-1], {"fuzzy"} & message.flags
    for text in forms(message.string or ""):
        bare = TAG.sub("", PLACEHOLDER.sub("", text.replace("%%", "")))
        checks = {
            "missing": text.strip(),
            "placeholders": set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(english)) and "%" not in bare,
            "markup": Counter(TAG.findall(text)) == Counter(TAG.findall(english)),
            # Django does not escape a translation, and many stand in attributes.
            "unsafe": all(sign in english for sign in '"<>&' if sign in bare),
        }
        faults |= {name for name, holds in checks.items() if not holds}
    return faults


@pytest.mark.parametrize("language", OFFERED)
def test_no_message_is_missing_or_stale(marked, language):
    assert keys(catalogue_at(ROOT / "locale", language)) == keys(marked), "Run `make messages`."


@pytest.mark.parametrize("language", OFFERED)
def test_every_message_is_translated_with_the_same_parts(language):
    catalogue = catalogue_at(ROOT / "locale", language)
    assert {message.id: faults for message in catalogue if message.id and (faults := faults_in(message))} == {}
    assert not catalogue.fuzzy
    assert "native speaker" in catalogue.header_comment
    assert (ROOT / "locale" / language / "glossary.md").exists()


@pytest.mark.parametrize(
    ("translation", "flags", "found"),
    [
        ("<b>%(name)s</b> wint", [], set()),
        ("<b>%(name)s</b> wint", ["fuzzy"], {"fuzzy"}),
        ("", [], {"missing", "placeholders", "markup"}),
        ("<b>%(naam)s</b> wint", [], {"placeholders"}),
        ("<b>%(name)s</b> wint 100%", [], {"placeholders"}),
        ("%(name)s wint", [], {"markup"}),
        ('<b>%(name)s</b> "wint"', [], {"unsafe"}),
    ],
)
def test_the_check_finds_each_kind_of_fault(translation, flags, found):
    assert faults_in(Message("<b>%(name)s</b> wins", translation, flags=flags)) == found


def test_french_never_breaks_a_line_before_its_signs():
    texts = [text for message in catalogue_at(ROOT / "locale", "fr") if message.id for text in forms(message.string)]
    assert [text for text in texts if re.search(r" [:;!?»]|« ", text)] == []


def test_every_part_of_our_own_messages_has_a_name(marked):
    ours = (each for each in marked if each.id and each.locations != [("accounts/i18n/library_messages.py", None)])
    assert [each.id for each in ours if re.search(r"%[sd]|\{\}", forms(each.id)[0])] == []


def test_what_is_borrowed_is_still_what_django_and_allauth_say(marked):
    folders = [Path(django.__file__).parent / each for each in ("conf/locale", "contrib/auth/locale")]
    theirs = set().union(
        *(keys(catalogue_at(each, "fr")) for each in [*folders, Path(allauth.__file__).parent / "locale"])
    )
    borrowed = keys(each for each in marked if ("accounts/i18n/library_messages.py", None) in each.locations)
    assert len(borrowed) > 40
    assert borrowed - theirs == set()
