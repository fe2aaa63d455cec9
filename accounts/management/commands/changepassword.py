from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User


class Command(changepassword.Command):
    """Django's own, but the name may be typed in any letter case."""

    def handle(self, *args: Any, **options: Any) -> Any:
        if user := User.objects.named(options["username"] or "").first():
            options["username"] = user.username
        return super().handle(*args, **options)
