import secrets

from django import template
from django.utils.html import format_html

from accounts.idempotency import MARK

register = template.Library()


@register.simple_tag
def once() -> str:
    """Goes in every form that posts, so that a second tap on it does nothing more."""
    return format_html('<input type="hidden" name="{}" value="{}">', MARK, secrets.token_urlsafe(12))
