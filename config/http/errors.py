"""The page for an error that no view has caught."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.http import wants_json
from live.consumer import TRY_AGAIN


def server_error(request: HttpRequest) -> HttpResponse:
    """Returns 503 with Retry-After if the database is down or the disk is full, and 500 otherwise."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return render(None, "errors/500.html", status=500)
    if wants_json(request):
        return JsonResponse({"refused": TRY_AGAIN}, status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("errors/503.html"), status=503, headers={"Retry-After": "5"})
