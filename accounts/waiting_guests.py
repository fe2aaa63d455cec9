"""Guests whose browser is logged in as someone else for a while.

A guest has no password, so their login is all that they have. When another login replaces it, a signed cookie
remembers the guest. The new person is asked whether they are that guest. If they are not, the guest is logged in again
as soon as nobody else is.
"""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import SESSION_KEY, login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation

from live.hub import publish_on_commit, user_group

from .http import Respond, lasting_cookie, user_of, wants_json
from .models import Kind, User

COOKIE = "waiting_guests"
MOST = 20
QUESTION = "same_person"
"""In the session until it is answered: the guest's id, and whether the account was made just now."""


def in_browser(request: HttpRequest) -> list[User]:
    """Returns this browser's waiting guests, the latest first.

    The cookie has their random usernames, because a restore can give an id to someone else.
    """
    usernames = (request.get_signed_cookie(COOKIE, default="") or "").split()
    guests = User.objects.filter(username__in=usernames, kind=Kind.GUEST, is_active=True)
    others = guests.exclude(pk=request.session.get(SESSION_KEY, 0))
    return sorted(others, key=lambda guest: usernames.index(guest.username))


def asked_about(request: HttpRequest) -> User | None:
    """The guest whom the logged-in person may be, until they have answered."""
    question = request.session.get(QUESTION)
    return next((guest for guest in in_browser(request) if guest.pk == question["guest"]), None) if question else None


def _remember(response: HttpResponse, guests: Iterable[User]) -> None:
    """Sets the cookie for another year, and keeps the worker from deleting these guests in that time."""
    if usernames := list(dict.fromkeys(guest.username for guest in guests))[:MOST]:
        User.objects.filter(username__in=usernames).update(last_login=timezone.now())
        response.set_signed_cookie(COOKIE, " ".join(usernames), httponly=True, **lasting_cookie())
    else:
        response.delete_cookie(COOKIE)


def resume(request: HttpRequest, guest: User) -> None:
    """Log a waiting guest in, without the language that the other person chose."""
    login(request, guest)
    request.has_resumed, request.is_suspended = True, False  # type: ignore[attr-defined]
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    translation.activate(translation.get_language_from_request(request))


def _opens_a_page(request: HttpRequest) -> bool:
    """Returns False for a form or a script, which was meant for someone else and must not run as the guest."""
    is_script = "HX-Request" in request.headers or wants_json(request)
    return request.method == "GET" and not is_script and request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate"


def keep_guests(respond: Respond) -> Respond:
    """Middleware, so that it holds for every way of logging in, and for every way in which a login ends."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if user_of(request) is None and _opens_a_page(request) and (waiting := in_browser(request)):
            resume(request, waiting[0])
        before, response = user_of(request), respond(request)
        has_resumed = hasattr(request, "has_resumed")
        if before and before.is_guest and request.session.get(SESSION_KEY) not in (None, str(before.pk)):
            _remember(response, [before, *in_browser(request)])
            publish_on_commit(user_group(before.pk), {"type": "account_changed"})
            if not has_resumed:
                _ask(request, response, before)
        elif has_resumed or (hasattr(request, "login_was_renewed") and COOKIE in request.COOKIES):
            _remember(response, in_browser(request))
        if has_resumed and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response

    return middleware


def _ask(request: HttpRequest, response: HttpResponse, guest: User) -> None:
    request.session[QUESTION] = {"guest": guest.pk, "is_new": hasattr(request, "is_signing_up")}
    if "Location" in response:
        response["Location"] = f"{reverse('same_person')}?{urlencode({'next': response['Location']})}"
