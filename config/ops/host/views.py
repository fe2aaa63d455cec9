from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import mail, ratelimits
from accounts.http import UserRequest, any_form, post_data
from accounts.models import User
from accounts.shared_phones import password_first
from config.http.allowed_addresses import ORIGIN
from live import failures
from lobby.notifications import push, subscriptions
from lobby.notifications.notes import Note

from . import checks


class MailForm(forms.Form):
    email = forms.EmailField(label=_("Send a test to"))


@translation.override("en")
@never_cache
@any_form
@login_required
@password_first
def host_page(request: UserRequest) -> HttpResponse:
    user = request.user
    if not user.is_staff:
        raise PermissionDenied
    if "push" in request.POST:
        _send_test_push(request, user)
        return redirect("host")
    form = MailForm(post_data(request), initial={"email": mail.confirmed_address(user) or user.email})
    if form.is_valid():
        _send_test_mail(request, form.cleaned_data["email"])
        return redirect("host")
    in_use = _address_in_use(request)
    context = {
        "in_use": in_use,
        "address": checks.address(request, in_use),
        "visitors": checks.visitors(request),
        "mail": checks.mail(),
        "push": checks.push(),
        "backups": checks.backups(),
        "disk": checks.disk(),
        "form": form,
        "has_device": subscriptions.working(user).exists(),
        "guests_allowed": settings.GUESTS_ALLOWED,
    }
    return render(request, "host/host.html", context)


def _address_in_use(request: UserRequest) -> str:
    """Returns the origin in the browser's address bar, as host.js sends it. Without that, guesses from the headers."""
    if ORIGIN.fullmatch(origin := request.headers.get("Page-Origin", "")):
        return origin
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    return f"{scheme}://{request.get_host()}"


def _send_test_mail(request: UserRequest, address: str) -> None:
    ratelimits.consume("mailbox", f"host {request.user.pk}")
    try:
        send_mail(str(_("Thinnai: a test")), str(_("Your site can send mail.")), None, [address])
    except OSError as error:
        failures.record("mail", str(error))
        messages.error(request, _("The test could not be sent: %(cause)s") % {"cause": error})
        return
    failures.clear("mail")
    if mail.has_mail_server():
        text = _("The mail server took the test. Look for it at %(address)s, in the spam folder too.")
        messages.success(request, text % {"address": address})
    else:
        messages.warning(request, _("No mail server is set, so the test was only printed where the site runs."))


def _send_test_push(request: UserRequest, user: User) -> None:
    try:
        for subscription in subscriptions.working(user):
            push.send(subscription, Note(str(_("Your site can send push notifications.")), "/host/"))
    except OSError as error:
        failures.record("push", str(error))
        messages.error(request, _("The test could not be sent: %(cause)s") % {"cause": error})
        return
    if subscriptions.working(user).exists():
        failures.clear("push")
        messages.success(request, _("The push service took the test. It should appear on your device."))
    else:
        messages.warning(request, _("No device of yours takes push. Turn it on in Settings first."))
