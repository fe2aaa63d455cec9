"""Logins that outlast a wrong clock and a new secret key."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.utils.crypto import constant_time_compare

from accounts import sessions
from accounts.models import User
from config.ops import trusted_time


class SessionStore(sessions.SessionStore):
    """Stored logins are signed with this class's name, so it must stay."""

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
