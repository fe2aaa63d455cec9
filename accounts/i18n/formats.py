"""Lists, dates and numbers, as the active language writes them."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Literal

from babel import Locale, dates, lists, numbers
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language


@cache
def _locale_of(language: str) -> Locale:
    # The site's English is British.
    return Locale.parse("en-GB" if language == "en" else language, sep="-")


def _locale() -> Locale:
    return _locale_of(get_language() or settings.LANGUAGE_CODE)


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    return lists.format_list([str(item) for item in items], style, _locale())


def percent(hundredths: float, decimals: int = 0) -> str:
    pattern = _locale().percent_formats[None].pattern.replace("0", "0." + "0" * decimals if decimals else "0")
    return numbers.format_percent(hundredths / 100, pattern, _locale())


def date_and_time(at: datetime, with_weekday: bool = False) -> str:
    """Formats a time in the viewer's time zone, with the zone's name."""
    local, locale = timezone.localtime(at), _locale()
    day, time = dates.format_date(local, "medium", locale), dates.format_time(local, "short", locale=locale)
    if with_weekday:
        day = f"{dates.format_date(local, 'EEEE', locale)} {day}"
    return f"{day}, {time} {local.tzname()}"


def sentences(*said: object) -> str:
    """Joins whole sentences with spaces, and leaves out empty ones."""
    return " ".join(filter(None, map(str, said)))


def plain_digits(text: str) -> str:
    """Every script's digits as 0 to 9."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)
