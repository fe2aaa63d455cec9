"""Chooses the highlights of a finished match."""

from games.realtime.frames import view_of
from games.rules import Event, Events

from .stories import Story


def highlights_of(story: Story) -> list[str]:
    """Returns up to two sentences: the winners' best moment, and the best of the others, so that they get one too."""
    whole, turns = story.at(story.length), list[Events]()
    turn: list[Event] = []
    for event in (event for entry in whole.entries[story.record.given :] for event in entry.events):
        turn.append(event)
        if event.kind == "turn":
            turns.append(tuple(turn))
            turn = []
    found = story.board.highlights(view_of(whole, ()), [*turns, tuple(turn)])
    winners = story.record.rules.winners(whole.match.position)
    best = {each.seat in winners: each.text for each in sorted(found) if each.worth >= 1}
    return [best[has_won] for has_won in (True, False) if has_won in best]
