from allauth.account import views as allauth_views
from django.core.exceptions import ValidationError
from django.http import HttpResponse

from accounts.forms import SignupForm


class Signup(allauth_views.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        """Two people, or two clicks, may both pass the check that a name is free."""
        try:
            response: HttpResponse = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            response = self.form_invalid(form)
        return response
