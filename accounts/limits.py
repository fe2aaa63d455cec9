"""How often things may be done. The counts are in the cache, which servers share."""

import time

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "guests": _("Too many guests have joined from this address. Please try again in an hour, or sign up."),
    "challenges": _("You have made a lot of challenges. Please try again in an hour."),
    "matches": _("You have started a lot of matches. Please try again in an hour."),
    "advice": _("You have asked the computer a lot. Please wait a minute."),
    "chat": _("You are sending messages too fast. Please wait a moment."),
    "people": _("You have sent a lot of requests and reports. Please try again in an hour."),
    "renames": _("You have changed your name a lot. Please try again tomorrow."),
    "downloads": _("You have asked for a lot of downloads. Please try again in an hour."),
    "confirmations": _("No email was sent, because you have asked for several. Please try again in an hour."),
    "mailbox": _("No email was sent, because that address has had a lot. Please try again in an hour."),
    "codes": _("You have tried a lot of codes. Please try again in ten minutes."),
    "uploads": _("You have sent a lot of records. Please try again in an hour."),
}


class TooMany(Exception):
    """The message is for the user."""


def spend(limit: str, who: object) -> None:
    """Count one use of a limit in `settings.RATES`, or raise TooMany."""
    most, seconds = settings.RATES[limit]
    key = f"rate:{limit}:{who}:{int(time.time() // seconds)}"
    try:
        count = 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except ValueError:
        count = 1
    if count > most:
        raise TooMany(MESSAGES[limit])


def address_of(request: HttpRequest) -> str:
    return str(get_adapter(request).get_client_ip(request))
