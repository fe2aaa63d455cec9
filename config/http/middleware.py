"""Middleware for all pages: cache and robot headers, refusal of bad requests, and repair of pasted links."""

import json
import unicodedata

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from accounts.http import Respond

MOST_TRIMMED = 12
INDEXED_ROUTES = ("home", "rules", "learn")
"""Names of the routes that search engines may list. They show nothing personal to a visitor who is logged out."""


def private_by_default(respond: Respond) -> Respond:
    """Adds `Cache-Control: private` to every response, and `X-Robots-Tag: noindex` to all but a few."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        patch_cache_control(response, private=True)
        # templates/bare.html leaves out the header and the footer for htmx.
        patch_vary_headers(response, ["HX-Request"])
        is_listed = request.resolver_match and request.resolver_match.url_name in INDEXED_ROUTES
        if not is_listed or settings.SESSION_COOKIE_NAME in request.COOKIES:
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


class BadRequestMiddleware(MiddlewareMixin):
    """Refuses a request that is too large (413), or whose text is not valid Unicode (400)."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:12]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return render(None, "errors/413.html", status=413)
        if not _is_valid_unicode(request):
            return render(None, "errors/400.html", {"is_bad_text": True}, status=400)
        return None


def _is_valid_unicode(request: HttpRequest) -> bool:
    """A request names its own charset. Some, like UTF-7, can encode a lone surrogate, which no database can store."""
    try:
        texts = [*request.GET.lists(), *request.POST.lists(), *(str(file) for file in request.FILES.values())]
        json.dumps([texts, list(request.FILES)], ensure_ascii=False).encode()
    except (LookupError, UnicodeError):
        return False
    return True


def trim_links(respond: Respond) -> Respond:
    """Redirects a 404 whose path ends in a full stop, a bracket or an emoji. Chat apps include those in a link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code == 404 and request.method in ("GET", "HEAD") and (path := _trimmed(request.path)):
            query = request.META.get("QUERY_STRING")
            return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
        return response

    return middleware


def _trimmed(path: str) -> str | None:
    """Returns the longest valid path that is left after removing such characters from the end, or None.

    It is always shorter than `path`, so redirects cannot loop.
    """
    rest = path.removesuffix("/")
    for _ in range(MOST_TRIMMED):
        if not rest or unicodedata.category(rest[-1])[0] in "LN":
            break
        rest = rest[:-1]
        for candidate in (rest, f"{rest}/"):
            if candidate != path and is_valid_path(candidate):
                return candidate
    return None
