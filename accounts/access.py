"""Who is making a request."""

from django.http import HttpRequest

from .models import User


class UserRequest(HttpRequest):
    """A request behind `login_required`."""

    user: User


def user_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept", "").startswith("application/json")
