"""A form whose CSRF token is out of date, most often because its browser has logged in since, in another tab."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

from accounts.idempotency import MARK

TYPED = {
    "nickname": _("What is your name?"),
    "login": _("Name"),
    "username": _("Name"),
    "name": _("Name"),
    "email": _("Email"),
    "opponents": _("Who do you want to play?"),
    "text": _("What you wrote"),
}
"""These are shown. What else the form had goes along unseen."""
PASSWORDS = {"oldpassword": _("Current password"), "password2": _("Password, again")}


def offer_form_again(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows the form again with a new token, and carries nothing out.

    A form from another site is only refused, because offering it again would defeat the CSRF check.
    """
    if request.method == "POST" and _is_from_this_site(request):
        response = render(request, "errors/stale_form.html", {"form": _same_form(request)}, status=403)
    else:
        response = render(None, "errors/403_csrf.html", status=403)
    add_never_cache_headers(response)
    return response


def _is_from_this_site(request: HttpRequest) -> bool:
    try:
        source = urlsplit(request.headers.get("Origin") or request.headers.get("Referer", ""))
    except ValueError:
        return False
    return f"{source.scheme}://{source.netloc}" in (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL)


def _same_form(request: HttpRequest) -> forms.Form:
    form = forms.Form()
    for name, values in request.POST.lists():
        if "password" in name:
            form.fields[name] = forms.CharField(label=PASSWORDS.get(name, _("Password")), widget=forms.PasswordInput)
        elif name in TYPED:
            widget = forms.Textarea({"rows": 4}) if "\n" in values[-1] else forms.TextInput()
            form.fields[name] = forms.CharField(label=TYPED[name], initial=values[-1], widget=widget, required=False)
        elif name not in ("csrfmiddlewaretoken", MARK):
            form.fields[name] = forms.Field(initial=values, widget=forms.MultipleHiddenInput)
    for name in request.FILES:
        form.fields[name] = forms.FileField(label=_("Please choose the file again"))
    return form
