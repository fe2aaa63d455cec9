"""Pages that belong to the site as a whole."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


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
            "description": _(
                "Play Goose, Barakatta and Ashta Chamma with friends, in one evening or over several days."
            ),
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
    """Served from the root, because a service worker controls only the paths under its own."""
    return render(request, "service-worker.js", content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    return render(None, "errors/offline.html")
