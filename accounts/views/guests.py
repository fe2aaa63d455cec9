"""The pages of a browser that a guest shares with someone else. See `accounts.waiting_guests`."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guests, waiting_guests
from accounts.http import UserRequest, any_form, next_path, posted_word


@never_cache
@any_form
@login_required
def same_person(request: UserRequest) -> HttpResponse:
    guest, onward = waiting_guests.asked_about(request), next_path(request, reverse("home"))
    if guest is None:
        return redirect(onward)
    answer = posted_word(request, "answer")
    # A page that was left open may have asked about another guest.
    if answer not in ("yes", "no") or request.POST.get("guest", str(guest.pk)) != str(guest.pk):
        return render(request, "accounts/same_person.html", {"guest": guest, "next": onward})
    is_new = request.session.pop(waiting_guests.QUESTION)["is_new"]
    if answer == "yes":
        guests.merge(guest, request.user, is_new)
        messages.success(request, _("The matches and rooms of %(name)s are yours now.") % {"name": guest.name})
    return redirect(onward)


@require_POST
@login_required
def switch(request: UserRequest) -> HttpResponse:
    for guest in waiting_guests.in_browser(request):
        if str(guest.pk) == request.POST.get("guest") and request.user.account.is_guest:
            waiting_guests.resume(request, guest)
    return redirect("home")
