from allauth.account import views as allauth_views
from django.core.exceptions import ValidationError
from django.http import HttpResponse

from accounts.forms import ResetPasswordForm, SignupForm


class Signup(allauth_views.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Two people, or two clicks, may both pass the check that a name is free."""
        try:
            response: HttpResponse = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            response = self.form_invalid(form)
        return response


class PasswordReset(allauth_views.PasswordResetView):
    def form_valid(self, form: ResetPasswordForm) -> HttpResponse:
        """The next page says that mail is on its way, so it is not shown when none is."""
        response: HttpResponse = super().form_valid(form)
        return self.form_invalid(form) if getattr(self.request, "email_failed", False) else response
