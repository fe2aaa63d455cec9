from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .forms import time_zones

Respond = Callable[[HttpRequest], HttpResponse]


def viewers_time_zone(respond: Respond) -> Respond:
    """Dates follow the account's choice, or else the zone that the page's script left in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone")
        with timezone.override(zone if zone in time_zones() else None):
            return respond(request)

    return middleware
