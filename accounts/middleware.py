from datetime import timedelta
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from . import shared_phones
from .exceptions import PasswordNeeded
from .forms import time_zones
from .http import Respond, user_of
from .locks import AccountGone
from .models import User
from .ratelimits import RateLimited

ACCOUNT_SETTINGS = ("account_email", "account_change_password", "account_set_password")
"""The names of allauth's routes that change an account."""
MISSING_ROW = (DatabaseError, ObjectDoesNotExist)


def viewers_time_zone(respond: Respond) -> Respond:
    """Activates the account's time zone, or else the one that the page's script put in a cookie.

    The account keeps that one too, for notifications and for those who propose an evening.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        zone, user = request.COOKIES.get("zone", ""), user_of(request)
        if user and zone in time_zones() and zone != user.account.browser_time_zone and not user.account.time_zone:
            user.account.browser_time_zone = zone
            User.objects.filter(pk=user.phone_id).update(browser_time_zone=zone)
        zone = user.zone if user else zone
        with timezone.override(zone if zone in time_zones() else None):
            return respond(request)

    return middleware


def phone_holder(respond: Respond) -> Respond:
    """Makes `request.user` the person who holds a shared phone. See `accounts.shared_phones`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if account := user_of(request):
            request.user = shared_phones.holder_of(request, account)
        return respond(request)

    return middleware


def keep_newer_login(respond: Respond) -> Respond:
    """Stops Django from deleting a session cookie that it does not know, except at logout.

    A request that began while another tab was logging in has the old cookie. Its answer would delete the new one.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is not None and not cookie.value and not getattr(request, "has_logged_out", False):
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response

    return middleware


class AccountsMiddleware(MiddlewareMixin):
    def process_request(self, request: Any) -> None:
        """Renews a login for another year, at most once a month, and notes whether its account is suspended."""
        user, now = request.user, timezone.now()
        if user.is_authenticated and user.last_login and now - user.last_login > timedelta(days=30):
            user.last_login = now
            user.save(update_fields=["last_login"])
            request.session.modified = request.login_was_renewed = True
        if not user.is_authenticated and (user_id := request.session.get(SESSION_KEY)):
            request.is_suspended = any(each.is_suspended for each in User.objects.filter(pk=user_id))

    def process_view(self, request: Any, *view: Any) -> HttpResponse | None:
        """Prepares a request for the views of allauth and of the admin, which know nothing of shared phones or guests.

        allauth sees the phone's account, and a guest as anonymous, so that they can sign up or log in.
        """
        name = request.resolver_match.url_name or ""
        is_protected = name in ACCOUNT_SETTINGS or request.resolver_match.app_name == "admin"
        if is_protected and shared_phones.needs_password(request):
            return _ask_for_password(request)
        if name.startswith("account_") and request.user.is_authenticated:
            request.user = request.user.account
        if name.startswith("account_") and name != "account_logout" and getattr(request.user, "is_guest", False):
            request.user = AnonymousUser()
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, PasswordNeeded):
            return _ask_for_password(request)
        if isinstance(exception, RateLimited):
            return render(request, "errors/429.html", {"reason": str(exception)}, status=429)
        if isinstance(exception, AccountGone) or (isinstance(exception, MISSING_ROW) and _has_vanished(request)):
            return render(None, "errors/account_changed.html", status=409)
        return None


def _ask_for_password(request: HttpRequest) -> HttpResponse:
    """Afterwards the browser returns to the page that it asked for, or to the one whose form it sent."""
    page = request.get_full_path()
    if request.method == "POST":
        page = urlsplit(request.headers.get("Referer", "")).path or request.path
    return redirect(f"{reverse('phone_password')}?{urlencode({'next': page})}")


def _has_vanished(request: HttpRequest) -> bool:
    """Returns whether the user's row is gone. Another tab may have merged a guest into an account meanwhile."""
    return request.user.pk is not None and not User.objects.filter(pk=request.user.pk).exists()
