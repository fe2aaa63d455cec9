"""Friends, and what one can do about another person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import friends, limits
from accounts.access import UserRequest, back, members_only
from accounts.models import Shun, User
from live import presence


@never_cache
@require_safe
@members_only
def friends_page(request: UserRequest) -> HttpResponse:
    user = request.user
    ties = friends.of(user).filter(asker__is_active=True, asked__is_active=True).select_related("asker", "asked")
    people = [tie.asked if tie.asker == user else tie.asker for tie in ties if tie.is_accepted]
    online = presence.online(person.pk for person in people)
    context = {
        "friends": sorted(people, key=lambda person: (person.pk not in online, person.name_key)),
        "online": online,
        "asking": [tie.asker for tie in ties if not tie.is_accepted and tie.asked == user],
        "asked": [tie.asked for tie in ties if not tie.is_accepted and tie.asker == user],
        "known": {one for tie in ties for one in (tie.asker_id, tie.asked_id)},
        "shuns": Shun.objects.filter(user=user).select_related("other"),
        "query": (query := request.GET.get("q", "")[:100]),
        "found": friends.find(user, query),
    }
    return render(request, "accounts/friends.html", context)


@require_POST
@login_required
def relate(request: UserRequest, name: str) -> HttpResponse:
    user = request.user
    other = get_object_or_404(User.objects.named(name).exclude(pk=user.pk))
    match do := request.POST.get("do"):
        case "befriend":
            limits.spend("people", user.pk)
            if not friends.befriend(user, other):
                messages.warning(request, _("You cannot add %(name)s as a friend.") % {"name": other.name})
        case "unfriend":
            friends.unfriend(user, other)
        case "mute" | "block":
            friends.shun(user, other, is_block=do == "block")
        case "unmute" | "unblock":
            friends.forgive(user, other, is_block=do == "unblock")
        case _:
            messages.warning(request, _("That request was not understood, so nothing changed."))
    return redirect(back(request, other.get_absolute_url()))
