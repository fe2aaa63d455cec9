"""Whether the site can send email, and to which address of a user."""

from allauth.account.models import EmailAddress
from django.conf import settings

from .models import User


def has_mail_server() -> bool:
    """Without one, Django prints each email where the site runs."""
    return "console" not in settings.EMAIL_BACKEND


def confirmed_address(user: User) -> str | None:
    verified = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = verified.values_list("email", flat=True).first()
    return address


def unconfirmed_address(user: User) -> str | None:
    """Returns the unconfirmed address of a member who has no confirmed one, and so cannot reset their password."""
    if not user.is_member or confirmed_address(user):
        return None
    return EmailAddress.objects.filter(user=user).values_list("email", flat=True).first() or user.email or None
