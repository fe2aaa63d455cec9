from typing import Any

from django import template

from accounts.http import user_of
from accounts.models import User
from games.models import Match, Result
from lobby.links import shareable
from lobby.models import Championship, Entry, Pairing, Room, RoomMatch
from lobby.rooms import handover, selectors
from lobby.rooms.championships import services as championships

register = template.Library()


@register.simple_tag
def room_of(match: Match, user: Any) -> Room | None:
    """Returns the match's room, but only to its residents, because others may be watching."""
    if not user.is_authenticated:
        return None
    return Room.objects.filter(matches=match.pk, residents__user=user, residents__is_in=True).first()


@register.simple_tag
def championship_of(match: Match, user: Any) -> Championship | None:
    """Only for the people of its room."""
    if not (match.bars_stand_ins and user.is_authenticated):
        return None
    residents = {"room__residents__user": user, "room__residents__is_in": True}
    return Championship.objects.filter(matches=match.pk, **residents).select_related("room").first()


@register.inclusion_tag("rooms/requests.html", takes_context=True)
def place_requests(context: template.Context, match: Match) -> dict[str, Any]:
    """For the players of a room's match, who are not looking at the room."""
    user = context["request"].user
    me = selectors.place_in(room, user) if (room := room_of(match, user)) else None
    return {"room": room, "next": match.get_absolute_url(), **handover.requests_for(me)} if me else {}


@register.inclusion_tag("rooms/offer_place_back.html", takes_context=True)
def way_back_to_place(context: template.Context, match_id: str) -> dict[str, Any]:
    """For someone outside the room, who may be one of the match's players."""
    room, user = Room.objects.filter(matches=match_id).first(), user_of(context["request"])
    if room is None or selectors.place_in(room, user):
        return {}
    handovers = handover.to_take_back(user, room.pk) if user else []
    may_ask = context["may_play"]() and handover.askable_at(match_id).exists()
    return {"match_id": match_id, "handover": next(iter(handovers), None), "may_ask": may_ask}


@register.simple_tag(takes_context=True)
def shareable_link(context: template.Context, match: Match) -> str:
    return shareable(context["request"], match.get_absolute_url())


@register.simple_tag
def calls_for(user: User) -> list[Pairing]:
    return list(championships.calls_for(user))


@register.filter
def rival_of(pairing: Pairing, user: User) -> Entry:
    first, second = pairing.sides
    return second if first.resident.user_id == user.pk else first


@register.filter
def players_of(played: RoomMatch) -> list[str]:
    return [str(score.resident) for score in played.scores.all()]


@register.filter
def winners_of(played: RoomMatch) -> list[str]:
    return [str(score.resident) for score in played.scores.all() if score.result == Result.WON]
