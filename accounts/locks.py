"""Row locks on users, so that an account cannot be deleted or merged while a match or a room is made for it."""

from collections.abc import Iterable

from .models import User


class AccountGone(Exception):
    """An account was deleted, suspended or merged after the request read it."""


def lock(user_ids: Iterable[int | None]) -> set[int]:
    """Locks the users until the transaction ends, and returns the ids of the active ones.

    To avoid deadlocks, lock users before challenges, rooms and matches.
    """
    users = User.objects.select_for_update(no_key=True).filter(pk__in={pk for pk in user_ids if pk}).order_by("pk")
    return {pk for pk, is_active in users.values_list("pk", "is_active") if is_active}


def lock_or_raise(user_ids: Iterable[int | None]) -> None:
    """Locks the users. Raises AccountGone unless all of them are active."""
    wanted = {pk for pk in user_ids if pk}
    if lock(wanted) != wanted:
        raise AccountGone
