"""The rounds of a round robin, a knockout or heats. Players are numbered by the draw, from 0."""

from collections.abc import Iterable

HEAT = 4

Round = list[tuple[int | None, ...]]


def round_robin(players: int) -> list[Round]:
    """Returns the rounds, by the circle method. With an odd number, one player sits out each round."""
    ring, rounds = list(range(players + players % 2)), list[Round]()
    for _ in ring[1:]:
        pairs = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        rounds.append([pair for pair in pairs if max(pair) < players])
        ring.insert(1, ring.pop())
    return rounds


def knockout(players: int) -> list[Round]:
    """Returns the rounds. The first players in the draw get the byes. Rounds after the first are empty."""
    order = [0]
    while len(order) < players:
        order = [each for lot in order for each in (lot, 2 * len(order) - 1 - lot)]
    rounds: list[Round] = [
        [(one, other if other < players else None) for one, other in zip(order[::2], order[1::2], strict=True)]
    ]
    while len(rounds[-1]) > 1:
        rounds.append([(None, None)] * (len(rounds[-1]) // 2))
    return rounds


def heats(players: int) -> list[Round]:
    """Returns heats of sizes that are as even as can be, and a final for their winners. One heat is its own final."""
    count = -(-players // HEAT)
    first: Round = [tuple(range(heat, players, count)) for heat in range(count)]
    return [first, [(None,) * count]] if count > 1 else [first]


def in_rounds(pairs: Iterable[tuple[int, int]]) -> list[Round]:
    """Puts each pair in the first round in which both are free."""
    rounds: list[Round] = []
    for pair in pairs:
        free = next((each for each in rounds if all(set(pair).isdisjoint(other) for other in each)), None)
        if free is None:
            rounds.append(free := [])
        free.append(pair)
    return rounds


SYSTEMS = {"round_robin": round_robin, "knockout": knockout, "heats": heats}
