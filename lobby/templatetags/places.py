from collections.abc import Iterable

from django import template
from django.utils.translation import gettext as _

from accounts.names.lookalikes import told_apart
from games.default_names import name_for
from lobby.models import Place

register = template.Library()


@register.filter
def with_names(places: Iterable[Place]) -> list[tuple[Place, str]]:
    """Each with the name that it would have at the table. A free one has none."""
    listed = list(places)
    people = [place for place in listed if not place.is_free]
    is_member = [bool(place.user and place.user.is_member) for place in people]
    given = [place.entrant().name or name_for(place.challenge.game, place.number, place.bot, False) for place in people]
    names = iter(told_apart(given, lambda index: not is_member[index]))
    return [(place, "" if place.is_free else next(names)) for place in listed]


@register.filter
def who(places: Iterable[Place]) -> list[str]:
    return [
        _("a free seat") if place.is_free else _("%(name)s [bot]") % {"name": name} if place.bot else name
        for place, name in with_names(places)
    ]
