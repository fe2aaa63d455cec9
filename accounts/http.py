"""Small functions and request types for the views of every app."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from accounts.exceptions import NotPossible

from .models import User

View = Callable[..., HttpResponse]
Respond = Callable[[HttpRequest], HttpResponse]
"""A middleware, and the `get_response` that it is given."""

any_form = require_http_methods(["GET", "HEAD", "POST"])
members_only = user_passes_test(lambda user: user.is_authenticated and user.is_member)


class UserRequest(HttpRequest):
    """A request behind `login_required`."""

    user: User


class HtmxRequest(HttpRequest):
    """Any request, for a view that asks whether htmx sent it."""

    htmx: HtmxDetails


def user_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def phone_id_of(request: HttpRequest) -> int | None:
    """Returns the id of the account as which the browser is logged in, whoever holds the phone."""
    return request.user.phone_id if request.user.is_authenticated else None


def ids_on_phone(request: HttpRequest) -> list[int]:
    """Returns the ids of all the people who play on this browser."""
    return [person.pk for person in request.user.phone_people] if request.user.is_authenticated else []


def lasting_cookie() -> dict[str, Any]:
    """Returns the options of `set_cookie` for a cookie that lasts as long as a login."""
    return {"max_age": settings.SESSION_COOKIE_AGE, "secure": settings.SESSION_COOKIE_SECURE, "samesite": "Lax"}


def site_url(request: HttpRequest) -> str:
    """Returns the site's public address, with no final slash. Behind a proxy, the request's own may differ."""
    return str(settings.PUBLIC_URL) or request.build_absolute_uri("/").removesuffix("/")


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def post_data(request: HttpRequest) -> QueryDict | None:
    """Returns the data to bind a form to, or None if the request is not a POST."""
    return request.POST if request.method == "POST" else None


def posted_word(request: HttpRequest, name: str) -> str:
    """Returns a posted value, such as that of a button, in lower case and with no spaces around it."""
    return request.POST.get(name, "").strip().lower()


def next_path(request: HttpRequest, otherwise: str) -> str:
    """Returns the `next` parameter if it is a path of this site, and else `otherwise`."""
    path = request.POST.get("next") or request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else otherwise


def show_refusal(request: HttpRequest, error: NotPossible) -> None:
    messages.warning(request, str(error))


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """If the block raises NotPossible, the next page shows its message, and the view goes on after the block."""
    try:
        yield
    except NotPossible as error:
        show_refusal(request, error)


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Like `refusal_shown`, but the message becomes an error of the form."""
    try:
        yield
    except NotPossible as error:
        form.add_error(None, str(error))
