"""Two entries that turn out to be one person's. One against one, nobody is withdrawn for it."""

from collections import defaultdict

from django.db.models import Q
from django.utils import timezone

from live.hub import notify_pages
from lobby.models import Championship, Entry, Pairing, Resident, RoomMatch
from lobby.rooms import room_matches

from .bracket import Bracket

State = Pairing.State
PROGRESS = (State.WALKOVER, State.LATER, State.CALLED, State.PLAYING, State.PLAYED)


def combine_entries(source: Resident, into: Resident) -> None:
    """Makes the two residents' entries one, in each unfinished championship. The room must be locked."""
    for championship in Championship.objects.filter(finished=None, entries__resident=source):
        field = Bracket(championship)
        by_resident = {entry.resident_id: entry for entry in field.people}
        extra, kept = by_resident[source.pk], by_resident.get(into.pk)
        if kept is None:
            continue
        if championship.began and not championship.is_one_against_one:
            # Other people depend on each entry here, as partners or as rivals in a heat. So the two cannot become one.
            Entry.objects.filter(Q(pk=extra.pk) | Q(partner=extra) | Q(lead=extra)).update(has_withdrawn=True)
            Championship.objects.filter(pk=championship.pk).update(due=timezone.now())
            continue
        (_combine_in_knockout if championship.is_knockout else _combine_in_round_robin)(field, extra, kept)
        kept.has_withdrawn &= extra.has_withdrawn
        entries = [entry for entry in field.entries if entry != extra]
        for lot, entry in enumerate(entries):
            entry.lot = lot if championship.began else 0
            notify_pages(entry.resident.user_id)
        extra.delete()
        Entry.objects.bulk_update(entries, ["lot", "has_withdrawn"])
        if championship.began:
            Championship.objects.filter(pk=championship.pk).update(due=timezone.now())


def _combine_in_round_robin(field: Bracket, extra: Entry, kept: Entry) -> None:
    """Of the two pairings with each opponent, the one that has got further counts."""

    def progress(pairing: Pairing) -> tuple[bool, int, int]:
        own = extra if extra in pairing.sides else kept
        return not own.has_withdrawn, PROGRESS.index(State(pairing.state)), -pairing.round

    by_opponent = defaultdict(list)
    for pairing in field.pairings:
        if len(others := frozenset(pairing.sides) - {extra, kept}) < 2:
            by_opponent[others].append(pairing)
    for opponent, pairings in by_opponent.items():
        counted = max(pairings, key=progress) if opponent else None
        for pairing in pairings:
            if pairing == counted:
                _replace(pairing, extra, kept)
            else:
                _release_match(pairing)
                pairing.delete()


def _combine_in_knockout(field: Bracket, extra: Entry, kept: Entry) -> None:
    """The person keeps both places in the draw. Where these meet, it is a bye."""
    for pairing in field.pairings:
        if set(pairing.sides) == {extra, kept}:
            _release_match(pairing)
            pairing.state = State.BYE if pairing.is_decided else State.LATER
            pairing.second = pairing.match = pairing.called = pairing.deadline = None
            pairing.came = {}
        _replace(pairing, extra, kept)


def _replace(pairing: Pairing, extra: Entry, kept: Entry) -> None:
    for name in ("first", "second", "winner"):
        if getattr(pairing, name) == extra:
            setattr(pairing, name, kept)
    if str(extra.pk) in pairing.came:
        pairing.came[str(kept.pk)] = pairing.came.pop(str(extra.pk))
    pairing.save()


def _release_match(pairing: Pairing) -> None:
    """Lets the pairing's match go on as an ordinary match of the room."""
    if pairing.state == State.PLAYING:
        room_matches.make_ordinary(RoomMatch.objects.filter(pk=pairing.match_id))
