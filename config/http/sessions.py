"""The session engine. Its sessions survive a wrong clock and a change of secret key."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.signals import session_key_changed
from config.ops import trusted_time


class SessionStore(db.SessionStore):
    """Django signs stored sessions with this class's name, so the name must not change."""

    def __init__(self, session_key: str | None = None) -> None:
        """Ignores a malformed key. A cookie can hold a NUL, which PostgreSQL would refuse to look up."""
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def cycle_key(self) -> None:
        old_key = self.session_key
        super().cycle_key()
        if old_key:
            session_key_changed.send(SessionStore, old_key=old_key, new_key=self.session_key)

    def load(self) -> dict[str, Any]:
        for data, expires in self.model.objects.filter(pk=self.session_key).values_list("session_data", "expire_date"):
            if expires > timezone.now() or expires > trusted_time.earliest():
                return with_current_hash(self.decode(data))
        # It finds nothing either, and so forgets the key.
        return super().load()

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.expire_date = self.get_expiry_date(modification=trusted_time.latest())
        return row


def with_current_hash(data: dict[str, Any]) -> dict[str, Any]:
    """Returns the session data, with an auth hash from an old secret key replaced by the current one.

    Given the old hash, Django would set a new cookie. But a socket cannot set one, and other tabs or a browser that
    lost the response would not get it.
    """
    user_id = data.get(SESSION_KEY)
    if user_id and settings.SECRET_KEY_FALLBACKS and (user := User.objects.filter(pk=user_id).first()):
        stored = data.get(HASH_SESSION_KEY, "")
        if any(constant_time_compare(stored, old) for old in user.get_session_auth_fallback_hash()):
            return {**data, HASH_SESSION_KEY: user.get_session_auth_hash()}
    return data
