"""The English uses the glossary's words, and translators get a note for every message."""

import polib
import pytest

from scripts.translator_notes import glossary, has_word, notes, notes_for
from tests.support.server import ROOT

from .test_catalogues import OFFERED

NOT_OUR_WORDS = ("accounts/i18n/library_messages.py", "games/records/", "games/rules/")


def catalogue(language):
    """test_catalogues.py checks that it has the messages that the code marks."""
    return polib.pofile(str(ROOT / "locale" / language / "LC_MESSAGES/django.po"))


def retired_words_in(text):
    return [word for term in glossary() for word in term.retired if has_word(text, word)]


def test_no_message_has_a_retired_word():
    ours = [each for each in catalogue("nl") if not all(file.startswith(NOT_OUR_WORDS) for file, _ in each.occurrences)]
    assert len(ours) > 1000
    assert {
        each.msgid: words for each in ours if (words := retired_words_in(f"{each.msgid} {each.msgid_plural}"))
    } == {}


def test_the_check_finds_retired_words_in_any_case_and_form():
    assert retired_words_in("Rivals spend throws on an X, by the %(preset)s rules.") == ["rival", "spend", "an X"]


@pytest.mark.parametrize("language", OFFERED)
def test_every_message_has_its_notes(language):
    for each in catalogue(language):
        wanted = " ".join(notes_for(each.msgid, [file for file, _ in each.occurrences]))
        assert wanted
        assert " ".join(each.comment.split()).endswith(wanted), "Run `make messages`."


def test_a_note_says_where_a_message_is_what_its_parts_hold_and_what_its_words_mean():
    where, part, word = notes_for("%(name)s’s gate opens.", ["games/boards/cowrie/words.py"])
    assert (where[:9], part[:13], word[:7]) == ("Barakatta", "name = a name", "“gate”:")


def test_no_note_is_left_for_a_message_that_is_gone():
    assert notes()["messages"].keys() - {each.msgid for each in catalogue("nl")} == set()
