"""The pages of a phone on which several people play. See `accounts.shared_phones`."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import shared_phones
from accounts.forms import PasswordForm
from accounts.http import UserRequest, any_form, next_path, post_data
from accounts.i18n.formats import plain_digits


@never_cache
@any_form
@login_required
def who(request: UserRequest) -> HttpResponse:
    """Lists the phone's people, and passes the phone to the posted `person`: an id, or a name."""
    if request.method != "POST":
        return render(request, "accounts/who.html")
    wanted, people = plain_digits(request.POST.get("person", "")).strip().casefold(), request.user.phone_people
    known = {each.name.casefold(): each for each in people} | {str(each.pk): each for each in people}
    if (person := known.get(wanted)) is None:
        messages.warning(request, _("That person does not play on this phone."))
        return redirect("who")
    shared_phones.pass_to(request, person)
    return redirect(next_path(request, reverse("home")))


@never_cache
@any_form
@login_required
def password(request: UserRequest) -> HttpResponse:
    account, onward = request.user.account, next_path(request, reverse("home"))
    if not shared_phones.needs_password(request):
        return redirect(onward)
    form = PasswordForm(account, get_adapter(request), post_data(request))
    form.fields["password"].label = _("Password of %(name)s") % {"name": account.name}
    if form.is_valid():
        shared_phones.note_password(request)
        return redirect(onward)
    return render(request, "accounts/phone_password.html", {"form": form, "next": onward})
