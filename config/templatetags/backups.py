from django import template
from django.conf import settings

from config.ops.backups import daily_backups, safety_copies

register = template.Library()


@register.simple_tag
def days_in_backups() -> int:
    """Returns the number of days for which data that is deleted today stays in the site's backups and safety copies."""
    return (daily_backups.KEEP_MONTHLY_FOR if settings.BACKS_UP_DAILY else safety_copies.KEPT).days
