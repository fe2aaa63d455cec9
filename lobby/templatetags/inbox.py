from typing import Any

from django import template

from accounts.models import Friendship, User
from games.selectors import waiting_for
from lobby.challenges.selectors import declines, invitations
from lobby.rooms.championships.services import calls_for

register = template.Library()
MOST_SHOWN = 2


@register.simple_tag
def inbox_of(user: User, here: str) -> dict[str, Any]:
    """What waits for a user, apart from what the page at `here` already shows."""
    waiting = waiting_for(user)
    turns = [match_id for match_id in waiting if match_id not in here]
    elsewhere = [] if here == "/" else [each for each in invitations(user)[: MOST_SHOWN + 1] if each.pk not in here]
    # A decline can wait, so it never covers a board.
    declined = [] if here == "/" or here.startswith("/matches/") else list(declines(user)[:MOST_SHOWN])
    requests = Friendship.objects.filter(asked=user, is_accepted=False, asker__is_active=True).count()
    return {
        "turns": len(turns),
        "is_urgent": any(waiting[match_id] for match_id in turns),
        "requests": requests,
        "invitations": elsewhere[:MOST_SHOWN],
        "declines": [each for each in declined if each.challenge_id not in here],
        "calls": [] if here == "/" or here.startswith("/rooms/") else calls_for(user)[:1],
        "here": here,
    }
