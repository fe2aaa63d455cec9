"""Identifies the user, language and IP address of a socket."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from .digests import digest

HOLDER = "holder"
"""The session's key for the id of the person who holds a shared phone, if that is not the account's own user."""


class Visitor(NamedTuple):
    language: str
    user_id: int | None = None
    session_key: str = ""
    password: str = ""
    """A digest of the stored password hash, to detect a change of password."""


def supported_language(language: str) -> str:
    """Returns the language code if the site has that language, and "" otherwise."""
    return language if any(language == code for code, _ in settings.LANGUAGES) else ""


def is_same_origin(headers: Mapping[str, str]) -> bool:
    """Returns whether a page of this site opened the socket. Another port counts as another site."""
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    origin = headers.get("origin", "").lower()
    try:
        return bool(origin and origin == settings.PUBLIC_URL) or urlsplit(origin).netloc == host
    except ValueError:
        return False


def proxies_before(peer: str) -> int:
    """Returns the number of trusted proxies, which is THINNAI_PROXIES if that is set.

    Otherwise it is 1 if the site has an https address and the peer is on this machine, and 0 if not. The site has no
    TLS of its own, so such a peer must be its tunnel or proxy.
    """
    if settings.PROXIES is not None:
        return int(settings.PROXIES)
    try:
        is_local = ip_address(peer.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return 0
    return int(is_local and settings.PUBLIC_URL.startswith("https:"))


def address_of(headers: Mapping[str, str], peer: str) -> str:
    """Returns the client's IP address. Only the entries of X-Forwarded-For that trusted proxies added are used."""
    chain = [*filter(None, map(str.strip, headers.get("x-forwarded-for", "").split(","))), peer]
    try:
        return str(ip_address(chain[max(len(chain) - 1 - proxies_before(peer), 0)]))
    except ValueError:
        return peer


def visitor_of(user: Any, session_key: str | None, headers: Mapping[str, str]) -> Visitor:
    """Returns the Visitor for a user, who may be anonymous. The account's language comes before the browser's."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    language = supported_language(getattr(user, "language", "")) or get_language_from_request(request)
    return Visitor(language, user.pk, session_key or "", digest(user.password)) if user.pk else Visitor(language)


def user_of_session(session_key: str | None) -> Any:
    """Returns the user who is logged in under a session key, or an AnonymousUser."""
    return user_in(import_module(settings.SESSION_ENGINE).SessionStore(session_key))


def user_in(session: Any) -> Any:
    request = HttpRequest()
    request.session = session
    return auth.get_user(request)


def signed_out(visitors: Sequence[Visitor]) -> set[Visitor]:
    """Returns the visitors who have logged out, changed their password or lost their account.

    Expiry dates are not checked, because the clock may be wrong. The worker deletes expired sessions.
    """
    keys = Session.objects.filter(pk__in={visitor.session_key for visitor in visitors}).values_list("pk", flat=True)
    users = auth.get_user_model().objects.filter(pk__in={visitor.user_id for visitor in visitors}, is_active=True)
    sessions = set(keys)
    passwords = {pk: digest(password) for pk, password in users.values_list("pk", "password")}
    return {
        visitor
        for visitor in visitors
        if visitor.user_id
        and (visitor.session_key not in sessions or passwords.get(visitor.user_id) != visitor.password)
    }
