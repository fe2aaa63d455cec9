"""Making and answering challenges. Each change locks its challenge, so a race has one winner."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import friends, locks, ratelimits
from accounts.models import User
from games.services import start_match
from live.hub import announce, tell
from lobby.models import Challenge, Place, State
from lobby.notifications import queue

from .signals import rematch_began

TABLES = "tables"
"""The group of pages that list open tables."""


class NotPossible(Exception):
    """The message is for the user."""


@transaction.atomic
def create(
    host: User, invited: Sequence[User], players: int, nonce: str = "", partner: User | None = None, **terms: Any
) -> Challenge:
    """Seats that nobody is invited to go to whoever has the link. A second click gets the first challenge.

    To challenge someone who has just made the same challenge is to accept theirs.
    In pairs, the first two who are invited are the other pair, unless one of them is the `partner`.
    """
    opponents = [user for user in invited if user != partner]
    invited = [*opponents, partner] if partner else opponents
    here = locks.lock(user.pk for user in (host, *invited))
    if host.pk not in here:
        raise locks.Gone
    if not here.issuperset(user.pk for user in invited):
        raise NotPossible(_("These players cannot be challenged to one match."))
    challenge = Challenge(host=host, nonce=nonce, **terms)
    users = [host, *opponents, *[None] * (players - 1 - len(opponents))]
    if challenge.rules.side_of(2) == 0:
        users = [host, users[1], partner or users[3], users[2]]
    for earlier in Challenge.objects.filter(host__in=[host, *invited], state=State.OPEN):
        if _is_same(earlier, challenge, users):
            with suppress(NotPossible):
                return earlier if earlier.host_id == host.pk else accept(earlier.pk, host)
    return issue(challenge, [Place(user=user) for user in users])


def issue(challenge: Challenge, places: Sequence[Place]) -> Challenge:
    """Store a new challenge. If the host needs nobody's answer, its match starts at once."""
    host = challenge.host
    if host.challenges.filter(state=State.OPEN).count() >= settings.MOST_OPEN_CHALLENGES:
        message = _("You have %(most)d challenges open, which is the limit. Please cancel one first.")
        raise NotPossible(message % {"most": settings.MOST_OPEN_CHALLENGES})
    ratelimits.spend("challenges", host.pk)
    users = [place.user for place in places if place.user]
    if not all(user.is_active for user in users) or friends.any_block(users):
        raise NotPossible(_("These players cannot be challenged to one match."))
    challenge.save(force_insert=True)
    for number, place in enumerate(places):
        place.challenge, place.number, place.is_taken = (
            challenge,
            number,
            bool(place.bot) or place.user == host,
        )
    Place.objects.bulk_create(places)
    _tell_everyone(challenge, places)
    for user in set(users) - {host}:
        queue.invitation(user, challenge)
    _start_if_full(challenge, places)
    return challenge


def _is_same(earlier: Challenge, challenge: Challenge, users: Sequence[User | None]) -> bool:
    """Among the same people, on the same terms. Two links are the same only if one form made both."""
    if earlier.terms() != challenge.terms() or (
        None in users and not (earlier.nonce and earlier.nonce == challenge.nonce)
    ):
        return False

    def sides(ids: Sequence[int]) -> list[list[int]]:
        side_of = challenge.rules.side_of
        return sorted(
            sorted(pk for other, pk in enumerate(ids) if side_of(other) == side_of(seat)) for seat in range(len(ids))
        )

    return sides([place.user_id or 0 for place in earlier.places.all()]) == sides(
        [user.pk if user else 0 for user in users]
    )


@contextmanager
def changing(token: str) -> Iterator[tuple[Challenge, list[Place]]]:
    with transaction.atomic():
        challenge = Challenge.objects.select_for_update(no_key=True).get(pk=token)
        places = list(challenge.places.select_related("user"))
        _tell_everyone(challenge, places)
        yield challenge, places


@contextmanager
def _filling(token: str, user: User) -> Iterator[tuple[Challenge, list[Place]]]:
    """For a change that may start the match. Its people are held first, and only then read."""
    with transaction.atomic():
        if user.pk not in locks.lock([user.pk, *Place.objects.filter(challenge=token).values_list("user", flat=True)]):
            raise locks.Gone
        with changing(token) as found:
            yield found


def place_for(places: Sequence[Place], user: User | None, wanted: int | None = None) -> Place | None:
    """The user's own place, or else a free one: that with the number `wanted`, if it still is."""
    own = next((place for place in places if user and place.user_id == user.pk), None)
    return own or min(
        (place for place in places if place.is_free), key=lambda place: place.number != wanted, default=None
    )


def check_joinable(
    challenge: Challenge, places: Sequence[Place], user: User | None, wanted: int | None = None
) -> Place:
    _check_open(challenge)
    place = place_for(places, user, wanted)
    if place is None:
        raise NotPossible(_("Every seat is taken, or kept for someone else."))
    if user and not friends.blocked_ids(user).isdisjoint(each.user_id for each in places):
        raise NotPossible(_("You cannot join this table."))
    if challenge.is_rated and not (user and user.is_member):
        raise NotPossible(_("This match is rated, so it needs an account. Please log in or sign up."))
    return place


def accept(token: str, user: User, wanted: int | None = None) -> Challenge:
    with _filling(token, user) as (challenge, places):
        is_seated = any(place.user == user and place.is_taken for place in places)
        if not is_seated:
            is_invited = any(place.user == user for place in places)
            check_joinable(challenge, places, user, wanted).user = user
            # In a rematch, one user may have several seats.
            for place in places:
                if place.user == user:
                    place.is_taken = True
                    place.save(update_fields=["user", "is_taken"])
            if not is_invited:
                challenge.declines.filter(user=user).delete()
                tell(user.pk)
            _start_if_full(challenge, places)
    return challenge


def decline(token: str, user: User, tell_host: bool = True) -> Challenge:
    """At a larger table the others still want to play, so the seat goes to whoever has the link.

    A link may have gone to several people, so one's no leaves it open.
    """
    with changing(token) as (challenge, places):
        own = [place for place in places if place.user == user]
        if challenge.host_id == user.pk:
            return cancel(token, user)
        is_asked_by_link = challenge.is_open and not challenge.is_public and any(place.is_free for place in places)
        if not (own or is_asked_by_link) or challenge.state == State.DECLINED:
            return challenge
        _check_open(challenge)
        is_told = tell_host and not friends.any_block([user, challenge.host])
        if is_told and challenge.declines.get_or_create(user=user)[1]:
            queue.decline(challenge)
        if own and len(places) == 2:
            close(challenge, State.DECLINED)
        else:
            Place.objects.filter(challenge=challenge, user=user).update(user=None, name="", is_taken=False)
    return challenge


def see_declines(token: str, user: User) -> Challenge:
    with changing(token) as (challenge, _places):
        _check_host(challenge, user)
        challenge.declines.update(is_seen=True)
    return challenge


def cancel(token: str, user: User) -> Challenge:
    with changing(token) as (challenge, _places):
        _check_host(challenge, user)
        if challenge.state != State.CANCELLED:
            _check_open(challenge)
            close(challenge, State.CANCELLED)
    return challenge


def start_early(token: str, user: User) -> Challenge:
    """With those who are ready."""
    with _filling(token, user) as (challenge, places):
        _check_host(challenge, user)
        ready = [place for place in places if place.is_taken]
        if challenge.state != State.STARTED:
            _check_open(challenge)
            if len(ready) not in challenge.rules.table_sizes:
                raise NotPossible(_("Somebody has to join first."))
            _start_if_full(challenge, ready)
    return challenge


def add_bot(token: str, user: User, level: str = "careful", wanted: int | None = None) -> Challenge:
    """In the seat that is wanted, or else the first that is free."""
    with _filling(token, user) as (challenge, places):
        _check_host(challenge, user)
        _check_open(challenge)
        place = place_for(places, None, wanted)
        if place is None or challenge.is_rated:
            raise NotPossible(_("There is no seat that the computer can take."))
        place.bot, place.is_taken = level, True
        place.save()
        _start_if_full(challenge, places)
    return challenge


def _check_host(challenge: Challenge, user: User) -> None:
    if challenge.host_id != user.pk:
        raise NotPossible(_("Only the player who made the challenge can do that."))


def _check_open(challenge: Challenge) -> None:
    if challenge.state == State.STARTED:
        raise NotPossible(_("Too late: the match has already started."))
    if not challenge.is_open:
        raise NotPossible(_("This challenge is no longer open."))


def close(challenge: Challenge, state: State) -> None:
    challenge.state = state
    challenge.save(update_fields=["state", "match"])


def _start_if_full(challenge: Challenge, places: Sequence[Place]) -> None:
    if all(place.is_taken for place in places):
        try:
            challenge.match = start_match([place.entrant() for place in places], **challenge.terms())
        except locks.Gone:
            raise NotPossible(_("One of the players has just left. Please try again.")) from None
        close(challenge, State.STARTED)
        if challenge.rematch_of_id:
            rematch_began.send(Challenge, match=challenge.match, old_id=challenge.rematch_of_id)


def _tell_everyone(challenge: Challenge, places: Sequence[Place]) -> None:
    for user_id in {place.user_id for place in places if place.user_id}:
        tell(user_id)
    if challenge.is_public:
        announce(TABLES, {"type": "forward", "message": {"type": "news"}})
