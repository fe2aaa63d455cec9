"""Pages that belong to the site as a whole."""

import sys

from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.http import wants_json
from live.consumer import TRY_AGAIN


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is down, or a disk that is full, is worth another try."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return render(None, "errors/500.html", status=500)
    if wants_json(request):
        return JsonResponse({"refused": TRY_AGAIN}, status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("errors/503.html"), status=503, headers={"Retry-After": "5"})


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "id": "/",
            "name": "Thinnai",
            "short_name": "Thinnai",
            "description": _("Goose, Barakatta and Ashta Chamma with friends, live or over days."),
            "start_url": "/",
            "display": "standalone",
            "background_color": "#faf3e6",
            "theme_color": "#8f2f1d",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker's reach ends at its own folder."""
    return render(request, "service-worker.js", content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    return render(None, "errors/offline.html")
