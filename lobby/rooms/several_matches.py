"""Starting several matches at once, for more than four people."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.exceptions import NotPossible
from accounts.models import Shun
from games.models import Match
from lobby.models import Resident, Room, Score

from . import room_matches, seating
from .room_locks import locked_room_for

REMEMBERED = 40
"""The room's latest matches, from which it is known who has played with whom."""


class Round(NamedTuple):
    own_match: Match | None
    sitting_out: Sequence[Resident] = ()
    """One phone has only four seats in a match. Its other people play in the next round."""


def start(me: Resident, others: Sequence[Resident], level: str, **terms: Any) -> Round:
    """Starts the matches. A computer of this `level` takes any seat that the rules need and nobody is left for."""
    rules = Match(**terms).rules
    with locked_room_for(me, [each.user_id for each in others]) as room:
        people, busy = room_matches.check_players(room, [me, *others]), set[int]()
        # Several people may tap Play at the same time. The first tap counts.
        for match, seated in room_matches.just_started(room):
            busy |= {each.user.phone_id for each in seated if isinstance(each, Resident)}
            if me.user.phone_id in busy:
                return Round(match)
        playing, sitting_out = _by_phone(room, [each for each in people if each.user.phone_id not in busy])
        if sum(map(len, playing)) < 2:
            raise NotPossible(
                _("%(name)s has just started another match, so yours was not started.") % {"name": others[0]}
            )
        tables = _divide(room, playing)
        room_matches.check_limits(room, me, len(tables))
        own = None
        for table in tables:
            bots = [level] * (rules.table_sizes[0] - len(table))
            match = room_matches.create_match(room_matches.in_seat_order([*table, *bots], rules), **terms)
            own = match if any(each.user.phone_id == me.user.phone_id for each in table) else own
    return Round(own, sitting_out)


def _latest_matches(room: Room) -> list[list[int]]:
    """Returns the ids of the residents in each, newest first."""
    ids = list(room.matches.order_by("-match__created").values_list("pk", flat=True)[:REMEMBERED])
    rows = sorted(Score.objects.filter(played__in=ids).values_list("played", "resident"), key=lambda r: ids.index(r[0]))
    return [[resident for _match, resident in seats] for _match, seats in groupby(rows, lambda row: row[0])]


def _by_phone(room: Room, people: Sequence[Resident]) -> tuple[list[list[Resident]], list[Resident]]:
    """Returns who plays on each phone, and who sits out: those of a crowded phone who have played most."""
    played, phones = Counter(pk for match in _latest_matches(room) for pk in match), defaultdict(list)
    for person in sorted(people, key=lambda each: played[each.pk]):
        phones[person.user.phone_id].append(person)
    groups = list(phones.values())
    return [group[: seating.SEATS] for group in groups], [each for group in groups for each in group[seating.SEATS :]]


def _divide(room: Room, phones: list[list[Resident]]) -> list[list[Resident]]:
    by_id = {person.pk: person for phone in phones for person in phone}
    by_user = {person.user_id: person.pk for person in by_id.values()}
    blocks = Shun.objects.filter(user__in=by_user, other__in=by_user, is_block=True).values_list("user", "other")
    blocked = {frozenset((by_user[one], by_user[other])) for one, other in blocks}
    met: dict[frozenset[int], float] = defaultdict(float)
    for age, match in enumerate(_latest_matches(room)):
        for pair in combinations(match, 2):
            met[frozenset(pair)] += 0.9**age
    ids = [[person.pk for person in phone] for phone in phones]
    if (tables := seating.divide(ids, met, lambda pair: pair in blocked, random.Random())) is None:
        raise NotPossible(_("These players cannot be challenged to one match."))
    return [[by_id[pk] for pk in table] for table in tables]
