"""Renaming, suspending and deleting an account."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from . import friends
from .models import Kind, Report, Shun, User
from .signals import account_closed, reinstated, renamed


@transaction.atomic
def rename(user: User, name: str) -> None:
    old_name, field = user.name, "username" if user.is_member else "nickname"
    setattr(user, field, name)
    user.save(update_fields=[field])
    renamed.send(User, user=user, old_name=old_name)


@transaction.atomic
def suspend(user: User) -> None:
    user.is_active = False
    user.save(update_fields=["is_active"])
    account_closed.send(User, user=user, is_deleted=False)


@transaction.atomic
def reinstate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])
    reinstated.send(User, user=user)


@transaction.atomic
def delete(user: User) -> None:
    """The row stays, so that opponents' matches stay whole, but nothing in it is the person's."""
    emptied = User(pk=user.pk, username=f"deleted~{secrets.token_hex(6)}", kind=Kind.DELETED, is_active=False)
    emptied.set_unusable_password()
    emptied.save()
    emptied.groups.clear()
    emptied.user_permissions.clear()
    EmailAddress.objects.filter(user=user).delete()
    friends.of(user).delete()
    Shun.objects.filter(Q(user=user) | Q(other=user)).delete()
    Report.objects.filter(Q(reporter=user) | Q(reported=user)).delete()
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)).delete()
    account_closed.send(User, user=emptied, is_deleted=True)
