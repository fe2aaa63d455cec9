"""A nudge reminds a player that it is their turn."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.models import User
from games.models import Match
from lobby.models import Resident
from lobby.notifications import queue
from lobby.rooms.room_locks import locked_room_for


def player_to_nudge(match: Match, me: Resident) -> User:
    """Returns the user whose turn it is. Raises NotPossible if they cannot be nudged."""
    in_turn = match.seats.filter(number=match.turn or 0, has_stand_in=False).select_related("user").first()
    if match.finished or in_turn is None or in_turn.user is None or in_turn.user.phone_id == me.user.phone_id:
        raise NotPossible(_("Nobody in that match needs a reminder now."))
    if not in_turn.user.is_active or friends.any_block([me.user, in_turn.user]):
        raise NotPossible(_("You cannot remind this player."))
    return in_turn.user


def nudge(me: Resident, match: Match) -> bool:
    """Queues a nudge, once for a turn. Returns False if the player gets neither push nor email."""
    user = player_to_nudge(match, me)
    if not queue.can_be_reached(user):
        return False
    with locked_room_for(me) as room:
        not_yet_nudged = room.matches.filter(~Q(nudged_at=match.turn_began_at), pk=match.pk)
        if not not_yet_nudged.update(nudged_at=match.turn_began_at):
            raise NotPossible(_("This player has already had a reminder in this turn."))
        if me.user_id not in friends.muted_or_blocked_ids(user):
            queue.nudge(user, match, me)
    return True
