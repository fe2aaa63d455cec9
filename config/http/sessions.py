"""Logins that outlast a wrong clock and a new secret key."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.signals import session_key_changed
from config.ops import trusted_time


class SessionStore(db.SessionStore):
    """Stored logins are signed with this class's name, so it must stay."""

    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can hold a NUL, which PostgreSQL would refuse to look up."""
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def cycle_key(self) -> None:
        old_key = self.session_key
        super().cycle_key()
        if old_key:
            session_key_changed.send(SessionStore, old_key=old_key, new_key=self.session_key)

    def load(self) -> dict[str, Any]:
        row = self.model.objects.filter(pk=self.session_key, expire_date__gt=trusted_time.earliest_in_sql()).first()
        return with_current_hash(self.decode(row.session_data) if row else super().load())

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.expire_date = self.get_expiry_date(modification=trusted_time.latest())
        return row


def with_current_hash(data: dict[str, Any]) -> dict[str, Any]:
    """A login that was made under an old secret key, as the current key would have made it.

    Given the old hash, Channels would delete the session. Django would give it a new cookie, which no socket can
    set, and which other tabs and a lost answer would miss.
    """
    user_id = data.get(SESSION_KEY)
    if user_id and settings.SECRET_KEY_FALLBACKS and (user := User.objects.filter(pk=user_id).first()):
        stored = data.get(HASH_SESSION_KEY, "")
        if any(constant_time_compare(stored, old) for old in user.get_session_auth_fallback_hash()):
            return {**data, HASH_SESSION_KEY: user.get_session_auth_hash()}
    return data
