"""Chooses the highlights of a finished match."""

from games.realtime.frames import view_of
from games.rules import Event, Events

from .playback import Playback


def highlights_of(playback: Playback) -> list[str]:
    """Returns up to two sentences: the winners' best moment, and the best of the others, so that they get one too."""
    whole, turns = playback.whole, list[Events]()
    turn: list[Event] = []
    for event in (event for entry in whole.entries[playback.record.given :] for event in entry.events):
        turn.append(event)
        if event.kind == "turn":
            turns.append(tuple(turn))
            turn = []
    found = playback.board.highlights(view_of(whole, ()), [*turns, tuple(turn)])
    winners = playback.record.rules.winners(whole.match.position)
    best = {each.seat in winners: each.text for each in sorted(found) if each.worth >= 1}
    return [best[has_won] for has_won in (True, False) if has_won in best]
