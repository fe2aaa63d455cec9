from django.utils import translation
from django.utils.translation import gettext


def said(language, english):
    with translation.override(language):
        words = gettext(english)
    assert words != english
    return words
