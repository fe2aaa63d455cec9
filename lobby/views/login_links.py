"""Making a guest's link for another device, and opening any login link. See `accounts.login_links`."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import login_links, shared_phones
from accounts.forms import NewPasswordForm
from accounts.http import UserRequest, any_form, post_data, user_of
from games import selectors
from lobby.links import sharing


@never_cache
@require_safe
@login_required
def offer(request: UserRequest) -> HttpResponse:
    """Shows a guest a login link. A member is shown the address of the login page.

    An added person's link moves them from the phone that they shared to the one that opens it.
    """
    user = request.user
    if user.added_by_id and not settings.GUESTS_ALLOWED:
        messages.warning(request, _("The person who runs this site can make you a link to log in."))
        return redirect("who")
    path = reverse("continue", args=[login_links.token_for(user)]) if user.is_guest else reverse("account_login")
    return render(request, "lobby/another_device.html", sharing(request, path))


@never_cache
@any_form
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link does nothing, because chat apps open links to preview them. A member chooses a password."""
    owner, user = login_links.user_for(token), user_of(request)
    if owner and owner.is_guest and user and owner.phone_id == user.phone_id:
        return redirect("home")
    form = NewPasswordForm(post_data(request)) if owner and owner.is_member else None
    replaces = user.account if user and user.account != owner else None
    is_confirmed = request.method == "POST" and (replaces is None or request.POST.get("replace") == str(replaces.pk))
    if owner and is_confirmed and (form is None or form.is_valid()):
        if login_links.use_up(owner):
            if form:
                owner.set_password(form.cleaned_data["password"])
                owner.save(update_fields=["password"])
            if owner.added_by_id:
                shared_phones.move(owner, None)
            login(request, owner)
            seats = selectors.unfinished(owner)[:2]
            return redirect(seats[0].match if len(seats) == 1 else "home")
        owner = None
    context = {"owner": owner, "form": form, "replaces": replaces}
    return render(request, "lobby/continue.html", context, status=200 if owner else 410)
