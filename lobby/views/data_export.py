"""Everything that the site keeps about a person, as one download."""

import json
from collections.abc import AsyncIterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from accounts import friends, ratelimits
from accounts.http import UserRequest, site_url
from accounts.models import Report, Shun, User
from accounts.shared_phones import password_first
from games.exports import download, records_of
from games.models import Message
from lobby.models import Resident

ACCOUNT = ("name", "kind", "email", "date_joined", "last_login", "notify_by_email", "refuses_email", "zone")


def _about(user: User) -> dict[str, Any]:
    ties = friends.friendships_of(user).values_list("asker__username", "asked__username", "is_accepted")
    shuns = Shun.objects.filter(user=user).select_related("other")
    return {
        "account": {field: getattr(user, field) for field in (*ACCOUNT, *User.PREFERENCES)},
        "same_phone": [person.name for person in user.phone_people if person != user],
        "emails": list(user.emailaddress_set.values("email", "verified")),  # type: ignore[attr-defined]
        "friendships": [dict(zip(("asker", "asked", "accepted"), tie, strict=True)) for tie in ties],
        "muted": [shun.other.name for shun in shuns if not shun.is_block],
        "blocked": [shun.other.name for shun in shuns if shun.is_block],
        "reports": list(Report.objects.filter(reporter=user).values("created", "text")),
        "push_subscriptions": list(user.subscriptions.values_list("endpoint", flat=True)),
        "challenges": list(user.challenges.values("game", "options", "state", "created")),
        "family_rules": list(user.family_rules.values("rules_name", "game", "options")),
        "chat": list(Message.objects.filter(author=user).order_by("pk").values("match", "created", "text")),
        "room_chat": list(user.room_messages.order_by("pk").values("created", "text", room_name=F("room__name"))),
        "rooms": [
            _about_place(place) for place in user.residences.filter(merge=None).select_related("room").order_by("pk")
        ],
    }


def _about_place(place: Resident) -> dict[str, Any]:
    entries = place.entries.select_related("championship")
    return {
        "room": place.room.name,
        "name": place.name,
        "joined": place.joined,
        "is_in": place.is_in,
        "is_keeper": place.is_keeper,
        "video_call": place.room.call_url if place.is_keeper else None,
        "evenings": list(place.answers.values("is_coming", starts=F("evening__starts"))),
        "championships": [
            {"name": str(held := entry.championship), "began": held.began, "won": held.winner_id == place.pk}
            for entry in entries
        ],
    }


@require_safe
@login_required
@password_first
def my_data(request: UserRequest) -> HttpResponseBase:
    ratelimits.consume("downloads", request.user.pk)
    about = json.dumps(_about(request.user), ensure_ascii=False, indent=1, default=str)
    records = records_of(request.user.pk, site_url(request))

    async def chunks() -> AsyncIterator[str]:
        yield about.removesuffix("\n}") + ',\n "matches": ['
        comma = ""
        async for record in records:
            yield f"{comma}\n  {record}"
            comma = ","
        yield "\n ]\n}\n"

    return download(chunks(), "thinnai-data.json", "application/json")
