"""The django-allauth adapter: this site's rules for names, wrong passwords and email."""

import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from live import failures
from live.visitors import address_of

from . import mail, names, ratelimits
from .models import SUSPENDED, User

logger = logging.getLogger(__name__)
NO_MAIL_SERVER = _(
    "This site cannot send email, so the address is not confirmed. Please ask the person who runs this site."
)
HIDDEN_MESSAGES = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


def _public(link: str) -> str:
    return settings.PUBLIC_URL + urlsplit(link).path if settings.PUBLIC_URL else link


def _password_limit_key(credentials: dict[str, Any]) -> str:
    """Returns the key that counts wrong passwords for an account.

    It is the same for every spelling of the name and every host name of the site. A new password resets the count.
    """
    name = credentials.get("username", "")
    return f"{names.key_of(name)} {User.objects.named(name).values_list('password', flat=True).first()}"


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("The name or the password is wrong."),
        "too_many_login_attempts": ratelimits.MESSAGES["passwords"],
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_ALLOWED)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        """Stores the browser's language, because the first email is sent before any middleware sees the new user."""
        user.browser_language = translation.get_language_from_request(request)
        return super().save_user(request, user, form, commit)

    def reauthenticate(self, user: User, password: str) -> bool:
        return bool(self.authenticate(self.request, username=user.username, password=password) == user)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """Only the password. The site sends no codes."""
        return [each for each in super().get_reauthentication_methods(user) if each["id"] == "reauthenticate"]

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        super().pre_authenticate(request, **credentials)
        if ratelimits.is_used_up("passwords", _password_limit_key(credentials)):
            raise self.validation_error("too_many_login_attempts")

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """Counts the wrong password. Only someone who gives the right one is told that the account is suspended."""
        user = User.objects.named(credentials.get("username", "")).filter(is_active=False).first()
        if user and user.check_password(credentials.get("password", "")):
            raise ValidationError(SUSPENDED)
        with suppress(ratelimits.RateLimited):
            ratelimits.consume("passwords", _password_limit_key(credentials))

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request.headers, request.META.get("REMOTE_ADDR", ""))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username.strip())
        names.validate_username(username)
        if not shallow:
            User.objects.check_free(username)
        return username

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in HIDDEN_MESSAGES and not getattr(request, "email_failed", False):
            super().add_message(request, level, message_template, *args, **kwargs)

    def can_delete_email(self, email_address: Any) -> bool:
        return True

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Applies the site's own rate limits.

        allauth's would allow one mail for a shared address, and show no error.
        """
        address = emailconfirmation.email_address
        try:
            ratelimits.consume("confirmations", address.user_id)
            ratelimits.consume("mailbox", address.email.lower())
        except ratelimits.RateLimited as error:
            self._not_sent(str(error))
        else:
            super().send_confirmation_mail(request, emailconfirmation, signup)
            if not mail.has_mail_server():
                self._not_sent(NO_MAIL_SERVER)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sends in the recipient's language, and shows an error if the mail server fails."""
        try:
            with translation.override(context["user"].reads if "user" in context else translation.get_language()):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("An email could not be sent. Check THINNAI_EMAIL_URL: %s", error)
            failures.record("mail", str(error))
            self._not_sent(_("The email could not be sent. Please try again later."))

    def _not_sent(self, reason: Any) -> None:
        if not getattr(self.request, "email_failed", False):
            messages.error(self.request, reason)
        self.request.email_failed = True
