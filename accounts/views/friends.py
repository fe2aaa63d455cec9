"""The page of friends, and the buttons that befriend, mute and block."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Case, Q, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import friends, ratelimits
from accounts.http import UserRequest, members_only, next_path
from accounts.models import Kind, Shun, User
from accounts.shared_phones import password_first
from live import presence


@never_cache
@require_safe
@members_only
def friends_page(request: UserRequest) -> HttpResponse:
    user = request.user
    online, query = presence.online(friends.friend_ids(user)), request.GET.get("q", "")[:100]
    found = friends.find(user, query)
    ties = friends.friendships_of(user).filter(Q(asker__in=found) | Q(asked__in=found)).values_list("asker", "asked")
    context = {
        "friends": friends.friends_of(user).order_by(Case(When(pk__in=online, then=0), default=1), "name_key"),
        "online": online,
        "asking": friends.asking(user),
        "asked": friends.asked_by(user),
        "known": {one for tie in ties for one in tie},
        "shuns": Shun.objects.filter(user=user).select_related("other").order_by("pk"),
        "query": query,
        "found": found,
    }
    return render(request, "accounts/friends.html", context)


@require_POST
@login_required
@password_first
def change_relation(request: UserRequest, name: str) -> HttpResponse:
    user = request.user
    other = get_object_or_404(User.objects.named(name).exclude(kind=Kind.DELETED).exclude(pk=user.pk))
    match do := request.POST.get("do"):
        case "befriend":
            ratelimits.consume("people", user.pk)
            if not friends.befriend(user, other):
                messages.warning(request, _("You cannot add %(name)s as a friend.") % {"name": other.name})
        case "unfriend":
            friends.unfriend(user, other)
        case "mute" | "block":
            friends.mute_or_block(user, other, is_block=do == "block")
        case "unmute" | "unblock":
            friends.unmute_or_unblock(user, other, is_block=do == "unblock")
        case _:
            messages.warning(request, _("That request was not understood, so nothing changed."))
    return redirect(next_path(request, other.get_absolute_url()))
