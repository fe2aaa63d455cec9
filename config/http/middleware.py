"""What is the same for every page: it is private, a request that is too large or unreadable is refused, and a link
with a sign stuck to its end is mended."""

import json
import unicodedata
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

Respond = Callable[[HttpRequest], HttpResponse]
MOST_STUCK = 12
FOR_SEARCH_ENGINES = ("home", "rules", "learn")
"""The names of the routes that say nothing about anyone, when nobody is logged in."""


def private_by_default(respond: Respond) -> Respond:
    """No shared cache may keep an answer, and search engines are told to leave out all but a few pages."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        patch_cache_control(response, private=True)
        is_listed = request.resolver_match and request.resolver_match.url_name in FOR_SEARCH_ENGINES
        if not is_listed or settings.SESSION_COOKIE_NAME in request.COOKIES:
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


class BadRequestMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:12]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return render(None, "errors/413.html", status=413)
        if not _is_sound_text(request):
            return render(None, "errors/400.html", {"is_bad_text": True}, status=400)
        return None


def _is_sound_text(request: HttpRequest) -> bool:
    """A request names its own charset. Some, like UTF-7, can spell half a character, which nothing can store."""
    try:
        texts = [*request.GET.lists(), *request.POST.lists(), *(str(file) for file in request.FILES.values())]
        json.dumps([texts, list(request.FILES)], ensure_ascii=False).encode()
    except (LookupError, UnicodeError):
        return False
    return True


def trim_links(respond: Respond) -> Respond:
    """Chat apps take the full stop, bracket or emoji after a link for a part of it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code == 404 and request.method in ("GET", "HEAD") and (path := _trimmed(request.path)):
            query = request.META.get("QUERY_STRING")
            return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
        return response

    return middleware


def _trimmed(path: str) -> str | None:
    """The longest address of this site that is left by taking signs off the end. It is always a shorter one."""
    rest = path.removesuffix("/")
    for _ in range(MOST_STUCK):
        if not rest or unicodedata.category(rest[-1])[0] in "LN":
            break
        rest = rest[:-1]
        for candidate in (rest, f"{rest}/"):
            if candidate != path and is_valid_path(candidate):
                return candidate
    return None
