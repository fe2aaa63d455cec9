"""Making and answering challenges. Each change locks its challenge, so a race has one winner."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.services import Entrant, start_match
from live.hub import tell

from .models import Challenge, Place, State


class NotPossible(Exception):
    """The message is for the user."""


def lock(user: User) -> None:
    """Until the transaction ends, this user's other requests wait."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user.pk)


@transaction.atomic
def create(host: User, invited: Sequence[User], players: int, nonce: str = "", **terms: Any) -> Challenge:
    """Seats that nobody is invited to go to whoever has the link. A second click gets the first challenge."""
    lock(host)
    challenge = Challenge(host=host, nonce=nonce, **terms)
    users = [host, *invited, *[None] * (players - 1 - len(invited))]
    if earlier := _same_as(challenge, users):
        return earlier
    challenge.save(force_insert=True)
    places = Place.objects.bulk_create(
        Place(challenge=challenge, number=number, user=user, is_taken=user == host)
        for number, user in enumerate(users)
    )
    _tell_everyone(places)
    return challenge


def _same_as(challenge: Challenge, users: Sequence[User | None]) -> Challenge | None:
    if not challenge.nonce and None in users:
        return None
    wanted = [user.pk if user else None for user in users]
    for earlier in challenge.host.challenges.filter(state=State.OPEN).prefetch_related("places"):
        same_people = [place.user_id for place in earlier.places.all()] == wanted
        if (
            same_people
            and earlier.terms() == challenge.terms()
            and (None not in users or earlier.nonce == challenge.nonce)
        ):
            return earlier
    return None


@contextmanager
def changing(token: str) -> Iterator[tuple[Challenge, list[Place]]]:
    with transaction.atomic():
        challenge = Challenge.objects.select_for_update().get(pk=token)
        places = list(challenge.places.select_related("user"))
        _tell_everyone(places)
        yield challenge, places


def place_for(places: Sequence[Place], user: User | None) -> Place | None:
    """The user's own place, or else a free one."""
    own = next((place for place in places if user and place.user_id == user.pk), None)
    return own or next((place for place in places if not place.user_id and not place.is_taken), None)


def accept(token: str, user: User) -> Challenge:
    with changing(token) as (challenge, places):
        place = place_for(places, user)
        if place and place.is_taken:
            return challenge
        _check_open(challenge)
        if place is None:
            raise NotPossible(_("Every seat is taken, or kept for someone else."))
        place.user, place.is_taken = user, True
        place.save()
        tell(user.pk)
        if all(each.is_taken for each in places):
            _start(challenge, places)
    return challenge


def decline(token: str, user: User) -> Challenge:
    """At a larger table the others still want to play, so the seat goes to whoever has the link."""
    with changing(token) as (challenge, places):
        place = place_for(places, user)
        if challenge.host_id == user.pk:
            return cancel(token, user)
        if place is None or place.user_id is None or challenge.state == State.DECLINED:
            return challenge
        _check_open(challenge)
        if len(places) == 2:
            _close(challenge, State.DECLINED)
        else:
            place.user, place.is_taken = None, False
            place.save()
    return challenge


def cancel(token: str, user: User) -> Challenge:
    with changing(token) as (challenge, _places):
        _check_host(challenge, user)
        if challenge.state != State.CANCELLED:
            _check_open(challenge)
            _close(challenge, State.CANCELLED)
    return challenge


def _check_host(challenge: Challenge, user: User) -> None:
    if challenge.host_id != user.pk:
        raise NotPossible(_("Only the player who made the challenge can do that."))


def _check_open(challenge: Challenge) -> None:
    if challenge.state == State.STARTED:
        raise NotPossible(_("Too late: the match has already started."))
    if not challenge.is_open:
        raise NotPossible(_("This challenge is no longer open."))


def _close(challenge: Challenge, state: State) -> None:
    challenge.state = state
    challenge.save()


def _start(challenge: Challenge, places: Sequence[Place]) -> None:
    entrants = [Entrant(place.user.name, place.user.pk) for place in places if place.user]
    challenge.match = start_match(entrants, **challenge.terms())
    _close(challenge, State.STARTED)


def _tell_everyone(places: Sequence[Place]) -> None:
    for place in places:
        if place.user_id:
            tell(place.user_id)
