from collections.abc import Iterable

from django import template
from django.utils.translation import gettext as _

from accounts.names.lookalikes import told_apart
from games.default_names import name_for
from lobby.models import ChallengeSeat

register = template.Library()


@register.filter
def with_names(seats: Iterable[ChallengeSeat]) -> list[tuple[ChallengeSeat, str]]:
    """Pairs each seat with the name that it would have in the match. A free seat has none."""
    listed = list(seats)
    people = [seat for seat in listed if not seat.is_free]
    is_member = [bool(seat.user and seat.user.is_member) for seat in people]
    given = [seat.entrant().name or name_for(seat.challenge.game, seat.number, seat.bot, False) for seat in people]
    names = iter(told_apart(given, lambda index: not is_member[index]))
    return [(seat, "" if seat.is_free else next(names)) for seat in listed]


@register.filter
def who(seats: Iterable[ChallengeSeat]) -> list[str]:
    return [
        _("a free seat") if seat.is_free else _("%(name)s [computer]") % {"name": name} if seat.bot else name
        for seat, name in with_names(seats)
    ]
