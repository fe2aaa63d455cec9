from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.http import user_of
from accounts.models import User
from games.boards import View, board_for
from games.models import Match
from lobby.links import shareable
from lobby.models import Championship, Entry, Pairing, Room, RoomMatch
from lobby.rooms import handover, room_chat, selectors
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


@register.inclusion_tag("rooms/chat_beside_match.html", takes_context=True)
def room_chat_beside(context: template.Context, match: Match) -> dict[str, Any]:
    request = context["request"]
    if (me := selectors.place_in(room, request.user) if (room := room_of(match, request.user)) else None) is None:
        return {}
    said = room_chat.messages_for(me).select_related("resident")[: room_chat.BESIDE_A_MATCH]
    return {"me": me, "request": request, "said": list(said)}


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
def call_on_phone_of(pairing: Pairing, user: User) -> dict[str, Any]:
    """What a call to a championship match says on this phone. On a shared phone it names who is called."""
    own = [entry for entry in pairing.players if entry.resident.user.phone_id == user.phone_id]
    text = pairing.call_for(own[0]) if own else ""
    if text and len(user.phone_people) > 1:
        text = _("For %(name)s: %(message)s") % {"name": own[0].person, "message": text}
    return {"text": text, "is_awaited": any(entry in pairing.awaited for entry in own)}


@register.filter
def players_of(played: RoomMatch) -> list[str]:
    residents = {score.number: str(score.resident) for score in played.scores.all()}
    return [residents.get(seat.number) or seat.label for seat in played.match.seats.all()]


@register.filter
def winners_of(played: RoomMatch) -> list[str]:
    return [name for seat, name in enumerate(players_of(played)) if seat in played.match.winners]


@register.filter
def ranks_of(played: RoomMatch) -> str:
    rules = played.match.rules
    return board_for(rules).ranks_in_words(View(rules.load(played.match.position), tuple(players_of(played))))


@register.filter
def is_for_any_of(pairing: Pairing, sides: list[Entry]) -> bool:
    return any(side in sides for side in pairing.remaining)
