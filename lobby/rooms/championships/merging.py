"""Two entries that turn out to be one person's. Nobody is withdrawn for it, and no match is resigned."""

from collections import defaultdict

from django.utils import timezone

from live.hub import notify_pages
from lobby.models import Championship, Entry, Pairing, Resident, RoomMatch
from lobby.rooms import room_matches

from .progress import Bracket

State = Pairing.State
PROGRESS = (State.WALKOVER, State.LATER, State.CALLED, State.PLAYING, State.PLAYED)


def combine_entries(source: Resident, into: Resident) -> None:
    """Makes the two residents' entries one, in each unfinished championship. The room must be locked."""
    for championship in Championship.objects.filter(finished=None, entries__resident=source):
        field = Bracket(championship)
        by_resident = {entry.resident_id: entry for entry in field.entries}
        extra, kept = by_resident[source.pk], by_resident.get(into.pk)
        if kept is None:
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
            pairing.second = pairing.match = pairing.ready = pairing.ready_since = pairing.deadline = None
        _replace(pairing, extra, kept)


def _replace(pairing: Pairing, extra: Entry, kept: Entry) -> None:
    for name in ("first", "second", "winner", "ready"):
        if getattr(pairing, name) == extra:
            setattr(pairing, name, kept)
    pairing.save()


def _release_match(pairing: Pairing) -> None:
    """Lets the pairing's match go on as an ordinary match of the room."""
    if pairing.state == State.PLAYING:
        room_matches.make_ordinary(RoomMatch.objects.filter(pk=pairing.match_id))
