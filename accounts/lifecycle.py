"""Renaming, suspending and deleting an account."""

import secrets
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from . import friends, sessions, shared_phones
from .locks import lock, lock_or_raise
from .models import Kind, Report, Shun, User
from .signals import account_closed, reinstated, renamed

LEFT_AFTER = timedelta(seconds=5)


def rename(user: User, name: str) -> None:
    """Raises ValidationError if a member's new name is not free."""
    old_name, field = user.name, "username" if user.is_member else "nickname"
    with transaction.atomic():
        if user.is_member:
            User.objects.check_free(name, user.pk)
        lock_or_raise([user.pk])
        setattr(user, field, name)
        user.save(update_fields=[field])
    renamed.send(User, user=user, old_name=old_name)


def suspend(user: User) -> None:
    """Deactivates the account first, so that no match can start for it while its challenges are being closed."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    account_closed.send(User, user=user, is_deleted=False)
    for person in user.added_people.filter(is_active=True):
        suspend(person)


@transaction.atomic
def reinstate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])
    reinstated.send(User, user=user)
    for person in user.added_people.filter(is_active=False):
        reinstate(person)


def delete(user: User) -> None:
    """Erases the data of the person, and of the people who were added to their phone.

    The user row stays, because opponents' matches point to it. It is emptied at once, and the name goes from every
    page. If there are many matches to resign, or many sessions to search, `finish_deletions` does the rest.
    """
    with transaction.atomic():
        lock([user.pk])
        emptied = [_empty(each) for each in (*user.added_people.all(), user)]
        if user.added_by_id:
            shared_phones.tell_sockets(user.added_by_id)
    for each in emptied:
        if not _erase_some(each) and sessions.are_few():
            _finish_deleting(each)


def finish_deletions() -> None:
    """Completes large deletions, and those that a stopped server left half done.

    An emptied row's `date_joined` is when it was emptied.
    """
    for user in User.objects.filter(is_being_deleted=True, date_joined__lt=timezone.now() - LEFT_AFTER):
        while _erase_some(user):
            pass
        _finish_deleting(user)


def _erase_some(emptied: User) -> bool:
    """Returns whether some receiver has more to do."""
    return any(has_more for _, has_more in account_closed.send(User, user=emptied, is_deleted=True))


def _finish_deleting(emptied: User) -> None:
    sessions.delete_all_of(emptied)
    User.objects.filter(pk=emptied.pk).update(is_being_deleted=False)


def _empty(user: User) -> User:
    emptied = User(pk=user.pk, username=f"deleted~{secrets.token_hex(6)}", kind=Kind.DELETED, is_active=False)
    emptied.is_being_deleted = True
    emptied.set_unusable_password()
    emptied.save()
    emptied.groups.clear()
    emptied.user_permissions.clear()
    EmailAddress.objects.filter(user=user).delete()
    friends.friendships_of(user).delete()
    Shun.objects.filter(Q(user=user) | Q(other=user)).delete()
    Report.objects.filter(Q(reporter=user) | Q(reported=user)).delete()
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)).delete()
    return emptied
