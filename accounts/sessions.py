"""Django's own sessions and login, with the two queries that begin every request and socket prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from live.statements import Select

from .models import User, user_by_id

_session = Select(lambda key: Session.objects.filter(pk=key))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        found = [session for session in _session(key) if session.expire_date > timezone.now()] if key.isalnum() else []
        if not found:
            self._session_key = None
        return next(iter(found), None)


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return next((user for user in user_by_id(user_id) if user.is_active), None)
