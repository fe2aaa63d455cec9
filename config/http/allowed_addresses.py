"""Handles the site's public address behind a proxy or a tunnel.

A proxy may keep or replace the Host header, and may or may not say that the visitor used HTTPS. So links are built only
from THINNAI_URL. An address from a header is never used. It is only suggested to the host.
"""

import logging
import re

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from accounts.http import Respond
from accounts.views.csrf import offer_form_again

logger = logging.getLogger(__name__)
ORIGIN = re.compile(r"https?://([a-z0-9.-]{1,253}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?")


def public_address(respond: Respond) -> Respond:
    """With an https THINNAI_URL, treats requests to it as secure, and redirects those that a proxy marks as http."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.PUBLIC_URL.startswith("https:"):
            if request.META.get("HTTP_X_FORWARDED_PROTO") == "http" and request.path != "/healthz":
                return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
            if f"https://{request.META.get('HTTP_HOST')}" == settings.PUBLIC_URL:
                request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return respond(request)

    return middleware


def explain_unknown_hosts(respond: Respond) -> Respond:
    """Answers a request for a host that is not in ALLOWED_HOSTS with a page that says what to set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            host = request.headers.get("Host", "")
            is_plain = request.headers.get("X-Forwarded-Proto", "http" if ":" in host else "https") == "http"
            return _wrong_address(f"{'http' if is_plain else 'https'}://{host}", status=400)
        return respond(request)

    return middleware


def explain_refused_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The view for a CSRF failure. It offers the form again, unless the form was sent from an unknown address."""
    origin = request.headers.get("Origin", "").lower()
    known = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    is_another_sites = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    # If the CSRF cookie arrived, the address works and the token is only stale. At a wrong address, a browser may
    # refuse the secure cookie.
    is_stale = origin == f"{request.scheme}://{request.get_host()}" and settings.CSRF_COOKIE_NAME in request.COOKIES
    if origin == known or is_stale or is_another_sites or not ORIGIN.fullmatch(origin):
        return offer_form_again(request, reason)
    return _wrong_address(origin, status=403)


def _wrong_address(origin: str, status: int) -> HttpResponse:
    guess = origin.lower() if ORIGIN.fullmatch(origin.lower()) else ""
    if guess and cache.add(f"suggested:{guess[:100]}", True, 600):
        logger.warning(
            "A request for %s was refused. Set THINNAI_URL=%s if this is your address, and start the site again.",
            guess,
            guess,
        )
    context = {"guess": guess, "public": settings.PUBLIC_URL, "is_unknown_host": status == 400}
    response = render(None, "errors/wrong_address.html", context, status=status)
    add_never_cache_headers(response)
    return response
