"""Django's own sessions and login. Stored logins name this backend, so it must stay in AUTHENTICATION_BACKENDS."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.models import Session

from .models import User

BATCH = 1000


class Backend(ModelBackend):
    pass


def are_few() -> bool:
    """Whether `delete_all_of` is quick."""
    return not Session.objects.all()[BATCH:].exists()


def delete_all_of(user: User) -> None:
    """allauth keeps a member's name in each session. Django's table has no column for the user, so all are read."""
    last_key = ""
    while batch := list(Session.objects.filter(pk__gt=last_key).order_by("pk")[:BATCH]):
        own = [session.pk for session in batch if session.get_decoded().get(SESSION_KEY) == str(user.pk)]
        Session.objects.filter(pk__in=own).delete()
        last_key = batch[-1].pk
