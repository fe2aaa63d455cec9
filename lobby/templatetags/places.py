from collections.abc import Iterable

from django import template

from accounts.lookalikes import told_apart
from lobby.models import Place

register = template.Library()


@register.filter
def with_names(places: Iterable[Place]) -> list[tuple[Place, str]]:
    """Each with the name that it would have at the table. A free one has none."""
    listed = list(places)
    people = [place for place in listed if not place.is_free]
    is_member = [bool(place.user and place.user.is_member) for place in people]
    names = iter(told_apart([place.entrant().name for place in people], lambda index: not is_member[index]))
    return [(place, "" if place.is_free else next(names)) for place in listed]
