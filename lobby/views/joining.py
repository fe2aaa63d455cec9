"""Letting a visitor play."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guests
from accounts.forms import NicknameForm
from accounts.http import user_of
from accounts.models import User
from lobby.challenges.services import NotPossible


def player(request: HttpRequest, default_name: str = "", may_be_nameless: bool = False) -> User:
    """The user, or a new guest with the nickname that was sent."""
    if user := user_of(request):
        return user
    if not settings.GUESTS_ALLOWED:
        raise NotPossible(_("This site is for members only. Please log in."))
    form = NicknameForm({"nickname": request.POST.get("nickname", "").strip() or default_name})
    if may_be_nameless and not form.data["nickname"]:
        return guests.let_in(request, "")
    if not form.is_valid():
        raise NotPossible(form.errors["nickname"][0])
    return guests.let_in(request, form.cleaned_data["nickname"])


def explain(request: HttpRequest, error: NotPossible) -> None:
    messages.warning(request, str(error))
