"""Which language someone reads.

Django's LocaleMiddleware goes by a cookie, and else by the browser. The account keeps both, for other devices, and for
email and push.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.http import Respond, lasting_cookie, user_of
from accounts.models import User
from live.visitors import supported_language


def keep_in_browser(response: HttpResponse, language: str) -> None:
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, **lasting_cookie())


def keep_in_account(user: User, **fields: str) -> None:
    if any(getattr(user, name) != value for name, value in fields.items()):
        for name, value in fields.items():
            setattr(user, name, value)
        User.objects.filter(pk=user.pk).update(**fields)


def copy_from_browser(request: HttpRequest, user: User) -> None:
    """Stores the browser's language on an account that has not chosen one."""
    if not supported_language(user.language):
        if supported_language(chosen := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")):
            keep_in_account(user, language=chosen)
        else:
            keep_in_account(user, browser_language=translation.get_language_from_request(request))


def account_language(respond: Respond) -> Respond:
    """Middleware that activates the account's language. It looks again after the view, which may log someone in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (user := user_of(request)) and supported_language(user.language):
            translation.activate(user.language)
        response = respond(request)
        if response.status_code < 500 and (user := user_of(request)):
            copy_from_browser(request, user)
            in_browser = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
            if supported_language(user.language) and user.language != in_browser:
                keep_in_browser(response, user.language)
        return response

    return middleware
