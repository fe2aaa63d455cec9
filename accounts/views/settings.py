from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import lifecycle, ratelimits, shared_phones
from accounts.forms import DeleteForm, NameForm, PaceForm, PreferencesForm, ReadAloudForm
from accounts.http import UserRequest, next_path, post_data, wants_json
from accounts.shared_phones import password_first


@login_required
@password_first
def settings(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(post_data(request), instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


@require_POST
@login_required
def pace(request: UserRequest) -> HttpResponse:
    """The preferences that can be changed beside the board."""
    return _save(request, PaceForm(request.POST, instance=request.user))


@require_POST
@login_required
def read_aloud(request: UserRequest) -> HttpResponse:
    """The switch for reading aloud. Spectators and learners have it too, and they have no form of preferences."""
    return _save(request, ReadAloudForm(request.POST, instance=request.user))


def _save(request: UserRequest, form: PaceForm) -> HttpResponse:
    if form.is_valid():
        form.save()
    if wants_json(request):
        return HttpResponse(status=204 if form.is_valid() else 400)
    return redirect(next_path(request, "settings"))


@login_required
@password_first
def rename(request: UserRequest) -> HttpResponse:
    form = NameForm(request.user, post_data(request), initial={"name": request.user.name})
    if form.is_valid():
        ratelimits.consume("renames", request.user.pk)
        try:
            lifecycle.rename(request.user, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
        else:
            messages.success(request, _("You are now %(name)s.") % {"name": request.user.name})
            return redirect("settings")
    return render(request, "accounts/rename.html", {"form": form})


@login_required
def delete(request: UserRequest) -> HttpResponse:
    user = request.user
    shared_phones.check_password(request)
    form = DeleteForm(user, get_adapter(request), post_data(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "added": user.added_people.order_by("pk")})
    heir = shared_phones.leave_phone_to_added_people(user) if form.cleaned_data.get("people") == "keep" else None
    lifecycle.delete(user)
    if user.added_by:
        shared_phones.pass_to(request, user.added_by)
        messages.success(request, _("%(name)s is deleted.") % {"name": user.name})
        return redirect("who")
    logout(request)
    if heir:
        login(request, heir)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
