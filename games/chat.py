"""Talk among the players of a match. Spectators see none of it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import friends, limits
from accounts.models import Shun, User
from live.hub import tell

from .models import Match, Message, Seat

SHOWN = 50
REACTIONS = {
    "👋": _("Hello"),
    "👏": _("Well played"),
    "😂": _("Ha ha"),
    "😮": _("Wow"),
    "😭": _("Oh no"),
    "🍀": _("Good luck"),
}


@transaction.atomic
def say(seat: Seat, text: str) -> None:
    limits.spend("chat", seat.user_id)
    Message.objects.create(match_id=seat.match_id, seat=seat, text=text)
    for user_id in set(Seat.objects.filter(match=seat.match_id).values_list("user", flat=True)) - {None}:
        tell(user_id, type="chat", match=seat.match_id)


def heard_by(match: Match, user: User) -> list[Message]:
    """Oldest first, without those whom the user has muted, or where either has blocked the other."""
    muted = Shun.objects.filter(user=user).values("other")
    unheard = Q(seat__user__in=muted) | Q(seat__user__in=friends.blocked_ids(user))
    return list(match.messages.exclude(unheard).select_related("seat").order_by("-pk")[:SHOWN])[::-1]


def said_to(speaker: User, listener: User) -> QuerySet[Message]:
    """Newest first."""
    shared = Seat.objects.filter(user=listener).values("match")
    return Message.objects.filter(seat__user=speaker, match__in=shared).order_by("-pk")
