from allauth.account import views as allauth_views
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from .access import UserRequest, wants_json
from .forms import PaceForm, PreferencesForm, SignupForm


class Signup(allauth_views.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Two people, or two clicks, may both pass the check that a name is free."""
        try:
            response: HttpResponse = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            response = self.form_invalid(form)
        return response


@login_required
def settings(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


@require_POST
@login_required
def pace(request: UserRequest) -> HttpResponse:
    """The preferences that can be changed beside the board."""
    form = PaceForm(request.POST, instance=request.user)
    if form.is_valid():
        form.save()
    if wants_json(request):
        return HttpResponse(status=204 if form.is_valid() else 400)
    back = request.POST.get("next", "")
    return redirect(
        back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "settings"
    )
