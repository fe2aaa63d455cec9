from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.access import UserRequest
from accounts.models import User
from lobby.models import Subscription
from lobby.notifications import email, push

MOST_DEVICES = 10


@login_required
def notifications(request: UserRequest) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        if "forget" in request.POST:
            user.subscriptions.all().delete()
            User.objects.filter(pk=user.pk).update(notify_by_push=False)
        else:
            User.objects.filter(pk=user.pk).update(notify_by_email="notify_by_email" in request.POST)
        messages.success(request, _("Your settings are saved."))
        return redirect("notifications")
    context = {
        "address": email.address_of(user),
        "devices": user.subscriptions.count(),
        "key": push.keys().public,
    }
    return render(request, "lobby/notifications.html", context)


@require_POST
@login_required
def subscribe(request: UserRequest) -> HttpResponse:
    user, endpoint = request.user, request.POST.get("endpoint", "")
    keys = {"public_key": request.POST.get("p256dh", ""), "secret": request.POST.get("auth", "")}
    if len(endpoint) > Subscription.LONGEST or not push.is_known_service(endpoint):
        messages.warning(request, _("This browser uses a push service that this site does not send to."))
    elif max(map(len, keys.values())) > 100 or not push.are_sound(**keys):
        messages.warning(request, _("This browser sent keys that cannot be used."))
    else:
        Subscription.objects.update_or_create(endpoint=endpoint, defaults={"user": user, **keys})
        newest = list(user.subscriptions.order_by("-pk").values_list("pk", flat=True)[:MOST_DEVICES])
        user.subscriptions.exclude(pk__in=newest).delete()
        User.objects.filter(pk=user.pk).update(notify_by_push=True)
        messages.success(request, _("This device will be notified."))
    return redirect("notifications")


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie. Opening it, as a scanner does, changes nothing."""
    if (user_id := email.unsubscriber(token)) is None:
        raise Http404
    if request.method == "POST":
        User.objects.filter(pk=user_id).update(notify_by_email=False)
    return render(request, "lobby/unsubscribe.html")
