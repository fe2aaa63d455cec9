"""No two names in a room look alike."""

from collections.abc import Iterable

from django.db.models import Q

from accounts.names.lookalikes import looks_of, told_apart
from lobby.models import Resident


def give_name(resident: Resident, name: str) -> None:
    """Names a resident, and numbers names that look alike.

    Members keep theirs before guests, and old names before new.
    """
    everyone = list(
        Resident.objects.filter(~Q(name="") | Q(pk=resident.pk), room=resident.room_id).select_related("user")
    )
    names = told_apart(
        [name if each == resident else each.name for each in everyone],
        lambda index: (not everyone[index].is_in, everyone[index].user.is_guest, everyone[index] == resident),
    )
    for each, new in zip(everyone, names, strict=True):
        if each.name != new:
            Resident.objects.filter(pk=each.pk).update(name=new)
    resident.name = names[everyone.index(resident)]


def find_by_name(places: Iterable[Resident], name: str) -> Resident | None:
    looks = set(looks_of(name))
    return next((place for place in places if looks.intersection(looks_of(place.name))), None)
