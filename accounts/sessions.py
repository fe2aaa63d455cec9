"""Django's own sessions and login. Stored logins name this backend, so it must stay in AUTHENTICATION_BACKENDS."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can hold a NUL, which PostgreSQL would refuse to look up."""
        super().__init__(session_key if session_key and session_key.isalnum() else None)


class Backend(ModelBackend):
    pass
