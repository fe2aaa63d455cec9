"""Filters for names, lists and times. They are built in, so templates need not load them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import regex
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.i18n import formats

register = template.Library()
register.filter(formats.percent)
register.filter(formats.date_and_time)


@register.filter
def listed(things: Iterable[Any]) -> str:
    """Joins texts, or the names of objects, as a list in the active language."""
    return formats.listed(getattr(thing, "name", None) or thing for thing in things)


@register.filter
def initial(name: str) -> str:
    """The first letter as a reader sees it, with its vowel sign."""
    return "".join(regex.findall(r"^\X", name)).upper()


@register.filter
def moment(at: datetime) -> SafeString:
    """A date and time that the page's script can put in the device's zone."""
    return SafeString(render_to_string("time.html", {"at": at}).strip())
