"""Keeping accounts as they are while something is made for them."""

from collections.abc import Iterable

from .models import User


class AccountGone(Exception):
    """An account was deleted, suspended or signed up, since the request read it."""


def lock(user_ids: Iterable[int | None]) -> set[int]:
    """Until the transaction ends. Gives those that can still play. Users are locked before challenges and matches."""
    users = User.objects.select_for_update(no_key=True).filter(pk__in={pk for pk in user_ids if pk}).order_by("pk")
    return {pk for pk, is_active in users.values_list("pk", "is_active") if is_active}


def lock_or_raise(user_ids: Iterable[int | None]) -> None:
    """The same, for users who must all be there. Raises Gone."""
    wanted = {pk for pk in user_ids if pk}
    if lock(wanted) != wanted:
        raise AccountGone
