"""Signing up, logging out, resetting a password and confirming an address: allauth's views, with this site's
changes."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.forms import PasswordForm, ResetPasswordForm, SignupForm


class Signup(allauth_views.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Shows an error if another request took the name after the form was checked."""
        try:
            response: HttpResponse = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            response = self.form_invalid(form)
        return response


class PasswordReset(allauth_views.PasswordResetView):
    def form_valid(self, form: ResetPasswordForm) -> HttpResponse:
        """Stays on the form if the email could not be sent, because the next page says that it was."""
        response: HttpResponse = super().form_valid(form)
        return self.form_invalid(form) if getattr(self.request, "email_failed", False) else response


class Logout(allauth_views.LogoutView):
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        """A guest cannot log in again, so they are asked first. The form may have been meant for someone else."""
        user = self.request.user
        must_ask = getattr(user, "is_guest", False) and self.request.POST.get("guest") != str(user.pk)
        response: HttpResponse = (self.get if must_ask else super().post)(*args, **kwargs)
        return response


class ConfirmEmail(allauth_views.ConfirmEmailView):
    """The link alone is not enough, because a mistyped address sends it to a stranger."""

    form: PasswordForm | None = None

    def password_form(self, data: Any = None) -> PasswordForm | None:
        """None if the address's own account is logged in."""
        owner = self.object.email_address.user
        if self.request.user == owner:
            return None
        form = PasswordForm(owner, get_adapter(self.request), data)
        form.fields["password"].label = _("Password of %(name)s") % {"name": owner.name}
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "form": self.form or (self.object and self.password_form())}

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        self.object = self.get_object()
        self.form = self.password_form(self.request.POST)
        response: HttpResponse = (self.get if self.form and self.form.errors else super().post)(*args, **kwargs)
        return response

    def logout_other_user(self, confirmation: Any) -> None:
        """A parent who confirms a child's address stays logged in."""
