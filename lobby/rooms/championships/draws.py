"""Who plays whom: the draw at the start, and the new rounds when a latecomer joins. The room must be locked."""

import random
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.exceptions import NotPossible
from lobby.models import Championship, Entry, Pairing

from . import schedules
from .bracket import Bracket


def make_draw(field: Bracket, lots: random.Random) -> None:
    """Begins the championship. In one for pairs, those who have no partner get one by lot. Raises NotPossible."""
    championship, entries = field.championship, list(field.entries)
    if len(field.people) < Championship.FEWEST:
        raise NotPossible(_("A championship needs at least %(least)d players.") % {"least": Championship.FEWEST})
    if not field.has_enough_people:
        raise NotPossible(_("One person has no partner. One more must join, or one must leave."))
    lots.shuffle(entries)
    if championship.is_for_pairs:
        entries = [entry for entry in entries if entry.partner] + _in_pairs([e for e in entries if not e.partner])
        lots.shuffle(entries)
    _give_lots(entries)
    _store_rounds(championship, entries, schedules.SYSTEMS[championship.system](len(entries)), first=1)
    championship.began = timezone.now()
    championship.save(update_fields=["began"])


def add_latecomers(field: Bracket, people: list[Entry]) -> None:
    """Gives newcomers to a round robin a match with everyone. The rounds that have not begun are made again."""
    entries = [*field.entries, *(_in_pairs(people) if field.championship.is_for_pairs else people)]
    _give_lots(entries)
    later = [pairing for pairing in field.pairings if pairing.state == Pairing.State.LATER]
    # The newcomers' matches come first, because they have the most to play.
    pairs = [(old, new) for new in range(len(field.entries), len(entries)) for old in range(new)]
    pairs += [(pairing.sides[0].lot, pairing.sides[1].lot) for pairing in later]
    Pairing.objects.filter(pk__in=[pairing.pk for pairing in later]).delete()
    last = max((pairing.round for pairing in field.pairings if pairing not in later), default=0)
    _store_rounds(field.championship, entries, schedules.in_rounds(pairs), first=last + 1)


def _in_pairs(entries: Sequence[Entry]) -> list[Entry]:
    for lead, partner in zip(entries[::2], entries[1::2], strict=True):
        lead.partner = partner
    return list(entries[::2])


def _give_lots(entries: Sequence[Entry]) -> None:
    for lot, entry in enumerate(entries):
        entry.lot = lot
    Entry.objects.bulk_update(entries, ["lot", "partner"])


def _store_rounds(championship: Championship, entries: list[Entry], rounds: list[schedules.Round], first: int) -> None:
    by_lot: dict[int | None, Entry] = dict(enumerate(entries))
    Pairing.objects.bulk_create(
        Pairing(
            championship=championship,
            round=number,
            slot=slot,
            **dict(zip(Pairing.SIDES, map(by_lot.get, lots), strict=False)),
        )
        for number, matches in enumerate(rounds, first)
        for slot, lots in enumerate(matches)
    )
