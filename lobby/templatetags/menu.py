"""A family's site has no open tables and no ratings, so links to those pages are shown only when they have content."""

from django import template

from games import selectors
from games.models import Rating
from lobby.challenges.selectors import open_tables

register = template.Library()


@register.simple_tag
def has_open_tables() -> bool:
    return open_tables(None).exists() or selectors.to_watch().exists()


@register.simple_tag
def has_ratings() -> bool:
    return Rating.objects.filter(matches__gte=Rating.SETTLES_AFTER, user__is_active=True).exists()
