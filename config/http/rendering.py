"""The form renderer, and the context processor for all templates."""

import time
from typing import Any

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from accounts.mail import has_mail_server


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def site(request: HttpRequest) -> dict[str, Any]:
    def may_play() -> bool:
        return bool(settings.GUESTS_ALLOWED or request.user.is_authenticated)

    return {
        "signup_allowed": settings.SIGNUP_ALLOWED,
        "has_mail_server": has_mail_server,
        "may_play": may_play,
        "epoch": time.time,
    }
