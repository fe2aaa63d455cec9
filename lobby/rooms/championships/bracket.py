"""A championship's entries and pairings, and what can be read from them: standings, podium and length."""

from collections import Counter

from games.boards import board_for
from games.models import Clock
from lobby.models import Championship, Entry, Pairing

from . import schedules
from .standings import DRAW, WIN, Standing, standings

State = Pairing.State
MINUTES_BETWEEN_MATCHES = 2


class Bracket:
    """A championship with its entries and pairings, each row read once."""

    def __init__(self, championship: Championship) -> None:
        self.championship = championship
        self.people = list(championship.entries.select_related("resident__user"))
        by_id: dict[int | None, Entry] = {entry.pk: entry for entry in self.people}
        partners = {entry.partner_id for entry in self.people}
        self.entries = [entry for entry in self.people if entry.pk not in partners]
        """Those in the draw, in its order: one for each person, or for each pair."""
        for entry in self.people:
            entry.partner = by_id.get(entry.partner_id)
        self.pairings = list(championship.pairings.select_related("match"))
        for pairing in self.pairings:
            for name in (*Pairing.SIDES, "winner"):
                setattr(pairing, name, by_id.get(getattr(pairing, f"{name}_id")))

    def standings(self) -> list[tuple[Entry, Standing]]:
        def points(pairing: Pairing, entry: Entry) -> int:
            is_draw = pairing.state == State.PLAYED and pairing.winner is None
            return DRAW if is_draw else WIN * (pairing.winner == entry)

        decided = (pairing for pairing in self.pairings if pairing.is_decided)
        results = [{entry.lot: points(pairing, entry) for entry in pairing.sides} for pairing in decided]
        withdrawn = {entry.lot for entry in self.entries if entry.has_withdrawn}
        return [(self.entries[each.player], each) for each in standings(len(self.entries), results, withdrawn)]

    def before(self, pairing: Pairing) -> list[Pairing]:
        """Returns the pairings that must be decided before this one."""
        earlier = [each for each in self.pairings if each.round < pairing.round]
        if self.championship.system == Championship.System.HEATS:
            return earlier
        if self.championship.is_knockout:
            return [each for each in earlier if (each.round + 1, each.slot // 2) == (pairing.round, pairing.slot)]
        return [each for each in earlier if set(each.sides) & set(pairing.sides)]

    def has_a_busy_phone(self, pairing: Pairing) -> bool:
        """Whether one of its players shares a phone with someone who is called to another match, or is playing one."""
        under_way = (each for each in self.pairings if each != pairing and each.state in (State.CALLED, State.PLAYING))
        return self.championship.clock < Clock.DAY and any(_phones(each) & _phones(pairing) for each in under_way)

    def champion(self) -> Entry | None:
        if self.championship.is_knockout:
            return self.pairings[-1].winner
        leader, standing = self.standings()[0]
        return leader if standing.points and not leader.has_withdrawn else None

    def podium(self) -> list[tuple[int, Entry]]:
        """Returns the first three ranks. In a knockout, those who went out in the same round share one."""
        if not (champion := self.champion()):
            return []
        if not self.championship.is_knockout:
            return list(enumerate((entry for entry, _ in self.standings()[:3] if not entry.has_withdrawn), 1))
        final, ranks = self.pairings[-1], {champion: 1}
        for rank, pairings in (2, [final]), (3, self.before(final)):
            # After heats, that would be everyone.
            if rank == 2 or self.championship.system == Championship.System.KNOCKOUT:
                for side in (side for pairing in pairings for side in pairing.sides):
                    ranks.setdefault(side, rank)
        return [(rank, entry) for entry, rank in ranks.items()]

    @property
    def has_enough_people(self) -> bool:
        count = len(self.people)
        return count >= Championship.FEWEST and not (self.championship.is_for_pairs and count % 2)

    @property
    def takes_latecomers(self) -> bool:
        """A round robin does, while under half of it is decided and nobody has left.

        Later, a newcomer could choose to join only when winning looks easy. And someone who has left would give them
        a win for which the others had to play.
        """
        is_early = 2 * sum(pairing.is_decided for pairing in self.pairings) < len(self.pairings)
        return is_early and not self.championship.is_knockout and not any(each.has_withdrawn for each in self.people)

    def minutes(self) -> int | None:
        """Returns about how long it takes with those who have entered, or None if it is played over days."""
        championship = self.championship
        if championship.clock >= Clock.DAY or len(self.people) < Championship.FEWEST:
            return None
        sides = -(-len(self.people) // (1 + championship.is_for_pairs))
        rounds = len(schedules.SYSTEMS[championship.system](sides))
        if not championship.is_knockout:
            # One phone plays its matches one after the other.
            phones = Counter(pk for side in self.entries for pk in {m.resident.user.phone_id for m in side.members})
            on_one = min(max(phones.values()), sides)
            rounds = max(rounds, on_one * (sides - on_one) + on_one * (on_one - 1) // 2)
        match = board_for(championship.rules).minutes(2 if championship.is_one_against_one else 4)
        return 5 * -(-rounds * (match + MINUTES_BETWEEN_MATCHES) // 5)


def _phones(pairing: Pairing) -> set[int]:
    return {entry.resident.user.phone_id for entry in pairing.players}
