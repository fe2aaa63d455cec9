"""Keeping, changing and deleting a family's rules. Each function may raise NotPossible."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import locks, names, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import User
from games.rules import AnyRules, options_of
from lobby.models import FamilyRules, Resident, Room
from lobby.rooms.room_locks import locked_room_for


def _terms(name: str, rules: AnyRules) -> dict[str, Any]:
    return {"rules_name": name, "game": rules.name, "edition": rules.edition, "options": options_of(rules)}


@contextmanager
def _locked(user: User, place: Resident | None, as_keeper: bool) -> Iterator[QuerySet[FamilyRules]]:
    """Yields the rules that the place's room keeps, or else the user."""
    if place:
        with locked_room_for(place, as_keeper=as_keeper) as room:
            yield room.family_rules.all()
    else:
        with transaction.atomic():
            locks.lock_or_raise([user.pk])
            yield user.family_rules.all()


def _named(kept: QuerySet[FamilyRules], name: str) -> FamilyRules | None:
    return next((each for each in kept if names.key_of(each.rules_name) == names.key_of(name)), None)


def _name_is_taken(name: str) -> NotPossible:
    return NotPossible(_("Other rules are already called “%(name)s”. Please choose another name.") % {"name": name})


def keep(user: User, place: Resident | None, name: str, rules: AnyRules, is_usual: bool = False) -> FamilyRules:
    """Keeps rules for the place's room, or else for the user. If they are already kept so, nothing is added."""
    ratelimits.consume("rooms", user.phone_id)
    with _locked(user, place, as_keeper=is_usual) as kept:
        if (found := _named(kept, name)) and not found.are(rules):
            raise _name_is_taken(name)
        if not found and len(kept) >= FamilyRules.MOST:
            message = _("You can keep %(most)d sets of rules here. Please delete one first.")
            raise NotPossible(message % {"most": FamilyRules.MOST})
        if place and is_usual:
            Room.objects.filter(pk=place.room_id).update(**_terms(name, rules))
        whose = {"room_id": place.room_id, "author": place} if place else {"owner": user}
        return found or FamilyRules.objects.create(**whose, **_terms(name, rules))


def may_change(user: User | None, place: Resident | None, own: FamilyRules) -> bool:
    """`place` is the user's in the room that keeps them. There, their author and the room's keeper may."""
    if own.room_id:
        return bool(place and (place.is_keeper or _is_author(place, own)))
    return bool(user and own.owner_id == user.pk)


def _is_author(place: Resident, own: FamilyRules) -> bool:
    return own.author is not None and own.author.current == place


@contextmanager
def _locked_to_change(user: User, place: Resident | None, own: FamilyRules) -> Iterator[QuerySet[FamilyRules]]:
    if not may_change(user, place, own):
        raise NotPossible(_("Only the person who made these rules, or the owner of their room, can change them."))
    with _locked(user, place, as_keeper=bool(place and not _is_author(place, own))) as kept:
        yield kept


def change(user: User, place: Resident | None, own: FamilyRules, name: str, rules: AnyRules) -> None:
    """If they are their room's usual game, that changes with them."""
    with _locked_to_change(user, place, own) as kept:
        if _named(kept.exclude(pk=own.pk), name):
            raise _name_is_taken(name)
        kept.filter(pk=own.pk).update(**_terms(name, rules))
        for room in Room.objects.filter(pk=own.room_id or 0, rules_name=own.rules_name):
            if own.are(room.rules):
                Room.objects.filter(pk=room.pk).update(**_terms(name, rules))


def delete(user: User, place: Resident | None, own: FamilyRules) -> None:
    with _locked_to_change(user, place, own) as kept:
        kept.filter(pk=own.pk).delete()
