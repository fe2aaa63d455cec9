"""What a room's pages show of its evenings."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.i18n.formats import date_and_time
from lobby.models import Evening, Resident, Room


class Shown(NamedTuple):
    evening: Evening
    coming: list[Resident]
    not_coming: list[Resident]
    own_answer: bool | None
    may_cancel: bool


def shown_to(me: Resident, most: int = Evening.MOST) -> list[Shown]:
    """Returns the room's evenings, the next one first."""
    found = []
    for evening in me.room.evenings.select_related("proposer")[:most]:
        rows = evening.answers.filter(resident__is_in=True, resident__user__is_active=True).select_related("resident")
        answers = {row.resident: row.is_coming for row in rows.order_by("pk")}
        coming, not_coming = ([who for who, said in answers.items() if said == yes] for yes in (True, False))
        may_cancel = me.is_keeper or evening.proposer.current == me
        found.append(Shown(evening, coming, not_coming, answers.get(me), may_cancel))
    return found


def times_for_everyone(room: Room, starts: datetime) -> list[tuple[str, list[Resident]]]:
    """Returns what the clock shows then in each of the room's time zones, with who is there. "" is an unknown zone."""
    by_time = defaultdict(list)
    people = room.active_residents.select_related("user__added_by")
    for person in people.order_by("pk"):
        with timezone.override(person.user.zone or None):
            by_time[date_and_time(starts, with_weekday=True) if person.user.zone else ""].append(person)
    return sorted(by_time.items(), key=lambda item: not item[0])
