"""What a name may be, and when two names are the same."""

import re
import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from . import spellings

LONGEST = 30
"""The most characters in a username or a nickname."""
# Persian, Sinhala and other scripts spell with these.
JOINERS = "\u200c\u200d"
NO_BREAK = "\u00a0\u202f"
"""French puts these before some signs."""


def key_of(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, width, encoding or invisible characters."""
    seen = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", _folded(name))
    return spellings.unified(unicodedata.normalize("NFKC", seen)).strip()


def twin_key_of(name: str) -> str:
    """Returns the key of an account whose usual key an older account has.

    The first release took two encodings of a letter for different names. This key still does, so both can log in.
    """
    return f"~{_folded(name)}"


def _folded(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(letter for letter in folded if unicodedata.category(letter) not in ("Cf", "Cc", "Cs")).strip()


def split(text: str) -> list[str]:
    """Names as people list them: with commas, spaces or both, and perhaps an @ before each."""
    return [name for word in re.split(r"[\s,;，、،]+", text) if key_of(name := word.lstrip("@"))]


def one_line(text: str, keep: str = "") -> str:
    """Without line breaks, control characters, or marks that would turn the text around it.

    Spaces become plain ones, apart from those to `keep`.
    """
    kept = (
        " " if letter.isspace() and letter not in keep else letter
        for letter in text
        if letter.isspace() or letter in JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return re.sub(" +", " ", "".join(kept)).strip()


def validate_username(name: str) -> None:
    if len(name) > LONGEST:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": LONGEST})
    if not all(unicodedata.category(letter)[0] in "LMN" or letter in f"._-{JOINERS}" for letter in name):
        raise ValidationError(_("A name can have letters, digits and . _ - but no spaces or other signs."))
    if not (name[:1].isalnum() and key_of(name[:1])):
        raise ValidationError(_("A name begins with a letter or a digit."))


VALIDATORS = [validate_username]
