"""Django's own sessions and login. Stored logins name this backend, so it must stay in AUTHENTICATION_BACKENDS."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

from .models import User
from .signals import session_key_changed

BATCH = 1000


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can hold a NUL, which PostgreSQL would refuse to look up."""
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def cycle_key(self) -> None:
        old_key = self.session_key
        super().cycle_key()
        if old_key:
            session_key_changed.send(SessionStore, old_key=old_key, new_key=self.session_key)


class Backend(ModelBackend):
    pass


def delete_all_of(user: User) -> None:
    """allauth keeps a member's name in each session. Django's table has no column for the user, so all are read."""
    last_key = ""
    while batch := list(Session.objects.filter(pk__gt=last_key).order_by("pk")[:BATCH]):
        own = [session.pk for session in batch if session.get_decoded().get(SESSION_KEY) == str(user.pk)]
        Session.objects.filter(pk__in=own).delete()
        last_key = batch[-1].pk
