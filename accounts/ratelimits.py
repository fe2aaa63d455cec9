"""Rate limits. The rates are in `settings.RATES`, and the counts are in the cache, which servers share."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_ratelimit.core import get_usage

from .http import phone_id_of

MESSAGES = {
    "guests": _("Too many guests have joined from this address. Please try again in an hour, or sign up."),
    "challenges": _("You have made a lot of challenges. Please try again in an hour."),
    "matches": _("You have started a lot of matches. Please try again in an hour."),
    "advice": _("You have asked the computer many times. Please wait a minute."),
    "chat": _("You are sending messages too fast. Please wait a moment."),
    "people": _("You have sent a lot of requests and reports. Please try again in an hour."),
    "renames": _("You have changed your name many times. Please try again tomorrow."),
    "downloads": _("You have asked for a lot of downloads. Please try again in an hour."),
    "confirmations": _("No email was sent, because you have asked for several. Please try again in an hour."),
    "mailbox": _("No email was sent, because many were already sent to that address. Please try again in an hour."),
    "passwords": _("Too many wrong passwords. Please try again in five minutes."),
    "codes": _("You have tried a lot of codes. Please try again in ten minutes."),
    "heavy": _("You have opened several slow pages at the same time. Please wait until they have loaded."),
    "rooms": _("You have made, joined or changed a lot of rooms. Please try again in an hour."),
    "uploads": _("You have sent a lot of records. Please try again in an hour."),
}


class RateLimited(Exception):
    """A rate limit is used up. The middleware shows the message to the user, with status 429."""


def consume(limit: str, who: object) -> None:
    """Counts one use of a limit. Raises RateLimited if it is used up."""
    if _usage(limit, who, increment=True)["should_limit"]:
        raise RateLimited(MESSAGES[limit])


def is_used_up(limit: str, who: object) -> bool:
    """Checks a limit, and does not count a use."""
    usage = _usage(limit, who, increment=False)
    return bool(usage["count"] >= usage["limit"])


def _usage(limit: str, who: object, increment: bool) -> Any:
    return get_usage(HttpRequest(), limit, key=lambda *_: str(who), rate=settings.RATES[limit], increment=increment)


def address_of(request: HttpRequest) -> str:
    return str(get_adapter(request).get_client_ip(request))


def user_or_address(request: HttpRequest) -> str:
    """The account, or the address of a visitor who is signed out."""
    return str(phone_id_of(request) or address_of(request))
