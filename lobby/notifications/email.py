"""Sends a notification by email."""

from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from accounts import mail, names
from accounts.models import User

from . import subscriptions
from .notes import Note, Undeliverable

_signer = signing.Signer(salt="unsubscribe")


def is_wanted(user: User) -> bool:
    """Email also takes the place of push that has stopped working, unless the user has turned email off."""
    return user.notify_by_email or (not user.refuses_email and subscriptions.have_all_expired(user))


def unsubscriber(token: str) -> int | None:
    """Returns the id of the user in an unsubscribe link, or None if the link is forged."""
    try:
        return int(_signer.unsign(token))
    except signing.BadSignature:
        return None


def send(user: User, note: Note) -> None:
    if is_wanted(user) and (address := mail.confirmed_address(user)):
        unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[_signer.sign(str(user.pk))])
        body = render_to_string("notifications/email.txt", {"note": note, "unsubscribe": unsubscribe})
        headers = {"List-Unsubscribe": f"<{unsubscribe}>", "Content-Language": str(get_language())}
        # RFC 8058 allows one click only over HTTPS.
        if unsubscribe.startswith("https:"):
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        try:
            EmailMessage(names.one_line(note.text, keep=names.NO_BREAK), body, to=[address], headers=headers).send()
        except SMTPRecipientsRefused as error:
            ((code, _),) = error.recipients.values()
            raise (Undeliverable if code >= 500 else OSError)(f"the mail server refused the address: {code}") from None
