"""The notification settings, subscribing to push, and the unsubscribe link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import mail, shared_phones
from accounts.http import UserRequest
from accounts.models import User
from lobby.models import Subscription
from lobby.notifications import email, push, subscriptions


def _choose_email(user_id: int, is_wanted: bool) -> None:
    User.objects.filter(pk=user_id).update(notify_by_email=is_wanted, refuses_email=not is_wanted)


@login_required
def notifications(request: UserRequest) -> HttpResponse:
    shared_phones.check_password(request)
    user = request.user.account
    if request.method == "POST":
        if "forget" in request.POST:
            user.subscriptions.all().delete()
            User.objects.filter(pk=user.pk).update(notify_by_push=False)
        else:
            _choose_email(user.pk, "notify_by_email" in request.POST)
        messages.success(request, _("Your settings are saved."))
        return redirect("notifications")
    context = {
        "account": user,
        "address": mail.confirmed_address(user),
        "devices": subscriptions.logged_in(user).count(),
        "key": push.keys().public,
    }
    return render(request, "notifications/settings.html", context)


@require_POST
@login_required
def subscribe(request: UserRequest) -> HttpResponse:
    """Stores a browser's subscription. A script sends `renewal`, and gets no page. See `subscriptions.renewal_for`."""
    user, endpoint, renewal = request.user.account, request.POST.get("endpoint", ""), request.POST.get("renewal")
    keys = {"public_key": request.POST.get("p256dh", ""), "secret": request.POST.get("auth", "")}
    session_key, fault = request.session.session_key or "", ""
    if len(endpoint) > Subscription.LONGEST or not push.is_known_service(endpoint):
        fault = _("This browser uses a push service that this site does not send to.")
    elif max(map(len, keys.values())) > 100 or not push.are_sound(**keys):
        fault = _("This browser sent keys that cannot be used.")
    elif not renewal or renewal == subscriptions.renewal_for(user, session_key) == "subscribe":
        subscriptions.add(user, session_key, endpoint, **keys)
    else:
        subscriptions.claim(user, session_key, endpoint)
    if renewal:
        return HttpResponse(status=400 if fault else 204)
    if fault:
        messages.warning(request, fault)
    else:
        messages.success(request, _("This device will be notified."))
    return redirect("notifications")


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Turns email off on a POST, which a mail program sends with no cookie. A GET changes nothing."""
    if (user_id := email.unsubscriber(token)) is None:
        raise Http404
    if request.method == "POST":
        _choose_email(user_id, False)
    return render(request, "notifications/unsubscribe.html")
