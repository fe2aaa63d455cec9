"""A guest is known to one browser. These pages let another in."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import devices
from accounts.access import UserRequest, user_of
from games import selectors
from lobby.links import sharing


@never_cache
@require_safe
@login_required
def offer(request: UserRequest) -> HttpResponse:
    """A member gets the way to the login page, which needs no secret."""
    user = request.user
    path = reverse("continue", args=[devices.token_for(user)]) if user.is_guest else reverse("account_login")
    return render(request, "lobby/another_device.html", sharing(request, path))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link does nothing, because chat apps open links to preview them."""
    guest, user = devices.guest_of(token), user_of(request)
    if guest and guest == user:
        return redirect("home")
    is_confirmed = request.method == "POST" and (user is None or request.POST.get("replace") == str(user.pk))
    if guest and is_confirmed:
        if devices.use_up(guest):
            login(request, guest)
            seats = selectors.unfinished(guest)[:2]
            return redirect(seats[0].match if len(seats) == 1 else "home")
        guest = None
    return render(request, "lobby/continue.html", {"guest": guest}, status=200 if guest else 410)
