from django import template
from django.conf import settings

from config.ops.backups import daily_backups, safety_copies

register = template.Library()


@register.simple_tag
def days_in_backups() -> int:
    """How long the site's own backups and copies hold what is deleted today."""
    return (daily_backups.MONTHLY if settings.BACKS_UP_DAILY else safety_copies.KEPT).days
