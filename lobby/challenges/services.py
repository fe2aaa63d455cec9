"""Making and answering challenges. Each change locks its challenge, so a race has one winner."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import friends, locks, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import User
from games.rules import in_pairs, sides_of
from games.services import start_match
from live.hub import notify_pages, publish_on_commit
from lobby.models import Challenge, ChallengeSeat, State
from lobby.notifications import queue

from .signals import rematch_began

TABLES = "tables"
"""The group of pages that list open tables."""


@transaction.atomic
def create(
    host: User, invited: Sequence[User], players: int, nonce: str = "", partner: User | None = None, **terms: Any
) -> Challenge:
    """Creates a challenge. Seats that nobody is invited to are for whoever has the link.

    Sending the same form again returns the first challenge.

    To challenge someone who has just made the same challenge is to accept theirs.
    In pairs, the first two who are invited are the other pair, unless one of them is the `partner`.
    """
    opponents = [user for user in invited if user != partner]
    invited = [*opponents, partner] if partner else opponents
    here = locks.lock(user.pk for user in (host, *invited))
    if host.pk not in here:
        raise locks.AccountGone
    if not here.issuperset(user.pk for user in invited):
        raise NotPossible(_("These players cannot be challenged to one match."))
    challenge = Challenge(host=host, nonce=nonce, **terms)
    users = [host, *opponents, *[None] * (players - 1 - len(opponents))]
    if in_pairs(challenge.rules):
        users = [host, users[1], partner or users[3], users[2]]
    for earlier in Challenge.objects.filter(host__in=[host, *invited], state=State.OPEN):
        if _is_same(earlier, challenge, users):
            with suppress(NotPossible):
                return earlier if earlier.host_id == host.pk else accept(earlier.pk, host)
    return save_new(challenge, [ChallengeSeat(user=user) for user in users])


def save_new(challenge: Challenge, seats: Sequence[ChallengeSeat]) -> Challenge:
    """Store a new challenge. If the host needs nobody's answer, its match starts at once."""
    host = challenge.host
    if host.challenges.filter(state=State.OPEN).count() >= settings.MOST_OPEN_CHALLENGES:
        message = _("You have %(most)d challenges open, which is the limit. Please cancel one first.")
        raise NotPossible(message % {"most": settings.MOST_OPEN_CHALLENGES})
    ratelimits.consume("challenges", host.pk)
    users = [seat.user for seat in seats if seat.user]
    if not all(user.is_active for user in users) or friends.any_block(users):
        raise NotPossible(_("These players cannot be challenged to one match."))
    challenge.save(force_insert=True)
    for number, seat in enumerate(seats):
        seat.challenge, seat.number = challenge, number
        seat.is_taken = bool(seat.bot or (seat.user and seat.user.phone_id == host.phone_id))
    ChallengeSeat.objects.bulk_create(seats)
    _tell_everyone(challenge, seats)
    for user in {user for user in users if user.phone_id != host.phone_id}:
        queue.invitation(user, challenge)
    _start_if_full(challenge, seats)
    return challenge


def _is_same(earlier: Challenge, challenge: Challenge, users: Sequence[User | None]) -> bool:
    """Returns whether two challenges have the same people and terms.

    With a free seat, they are the same only if one form made both.
    """
    is_one_form = earlier.nonce and earlier.nonce == challenge.nonce
    if earlier.terms() != challenge.terms() or (None in users and not is_one_form):
        return False
    seated, wanted = [seat.user_id or 0 for seat in earlier.seats.all()], [user.pk if user else 0 for user in users]
    one, other = (sorted(map(sorted, sides_of(challenge.rules, ids))) for ids in (seated, wanted))
    return one == other


@contextmanager
def locked_challenge(token: str) -> Iterator[tuple[Challenge, list[ChallengeSeat]]]:
    with transaction.atomic():
        challenge = Challenge.objects.select_for_update(no_key=True).get(pk=token)
        seats = list(challenge.seats.select_related("user"))
        _tell_everyone(challenge, seats)
        yield challenge, seats


@contextmanager
def _locked_with_players(token: str, user: User) -> Iterator[tuple[Challenge, list[ChallengeSeat]]]:
    """Locks the challenge's users and then the challenge, for a change that may start the match."""
    with transaction.atomic():
        players = ChallengeSeat.objects.filter(challenge=token).values_list("user", flat=True)
        if user.pk not in locks.lock([user.pk, *players]):
            raise locks.AccountGone
        with locked_challenge(token) as found:
            yield found


def seat_for(seats: Sequence[ChallengeSeat], user: User | None, wanted: int | None = None) -> ChallengeSeat | None:
    """Returns the user's own seat, or else the free seat numbered `wanted`, or else the first free one."""
    own = next((seat for seat in seats if user and seat.user_id == user.pk), None)
    return own or min((seat for seat in seats if seat.is_free), key=lambda seat: seat.number != wanted, default=None)


def check_joinable(
    challenge: Challenge, seats: Sequence[ChallengeSeat], user: User | None, wanted: int | None = None
) -> ChallengeSeat:
    _check_open(challenge)
    seat = seat_for(seats, user, wanted)
    if seat is None:
        raise NotPossible(_("No seat is free for you."))
    if user and not friends.blocked_ids(user).isdisjoint(each.user_id for each in seats):
        raise NotPossible(_("You cannot join this match."))
    if challenge.is_rated and not (user and user.is_member):
        raise NotPossible(_("This match is rated, so it needs an account. Please log in or sign up."))
    return seat


def accept(token: str, user: User, wanted: int | None = None) -> Challenge:
    with _locked_with_players(token, user) as (challenge, seats):
        is_seated = any(seat.user == user and seat.is_taken for seat in seats)
        if not is_seated:
            is_invited = any(seat.user == user for seat in seats)
            check_joinable(challenge, seats, user, wanted).user = user
            # In a rematch, one phone may have several seats.
            for seat in seats:
                if seat.user and seat.user.phone_id == user.phone_id:
                    seat.is_taken = True
                    seat.save(update_fields=["user", "is_taken"])
            if not is_invited:
                challenge.declines.filter(user=user).delete()
                notify_pages(user.pk)
            _start_if_full(challenge, seats)
    return challenge


def decline(token: str, user: User, tell_host: bool = True) -> Challenge:
    """Declines a challenge. With two seats that closes it. With more, the seat is freed for whoever has the link.

    A link may have been sent to several people, so it stays open when one of them declines.

    """
    with locked_challenge(token) as (challenge, seats):
        own = [seat for seat in seats if seat.user == user]
        if challenge.host_id == user.pk:
            return cancel(token, user)
        is_asked_by_link = challenge.is_open and not challenge.is_public and any(seat.is_free for seat in seats)
        if not (own or is_asked_by_link) or challenge.state == State.DECLINED:
            return challenge
        _check_open(challenge)
        is_told = tell_host and not friends.any_block([user, challenge.host])
        if is_told and challenge.declines.get_or_create(user=user)[1]:
            queue.decline(challenge)
        if own and len(seats) == 2:
            close(challenge, State.DECLINED)
        else:
            ChallengeSeat.objects.filter(challenge=challenge, user=user).update(user=None, name="", is_taken=False)
    return challenge


def see_declines(token: str, user: User) -> Challenge:
    with locked_challenge(token) as (challenge, _seats):
        _check_host(challenge, user)
        challenge.declines.update(is_seen=True)
    return challenge


def cancel(token: str, user: User) -> Challenge:
    with locked_challenge(token) as (challenge, _seats):
        _check_host(challenge, user)
        if challenge.state != State.CANCELLED:
            _check_open(challenge)
            close(challenge, State.CANCELLED)
    return challenge


def start_early(token: str, user: User) -> Challenge:
    """Starts the match with those who have accepted."""
    with _locked_with_players(token, user) as (challenge, seats):
        _check_host(challenge, user)
        ready = [seat for seat in seats if seat.is_taken]
        if challenge.state != State.STARTED:
            _check_open(challenge)
            if len(ready) not in challenge.rules.table_sizes:
                raise NotPossible(_("Somebody has to join first."))
            _start_if_full(challenge, ready)
    return challenge


def add_bot(token: str, user: User, level: str = "careful", wanted: int | None = None) -> Challenge:
    """Puts a bot in the free seat numbered `wanted`, or else in the first free one."""
    with _locked_with_players(token, user) as (challenge, seats):
        _check_host(challenge, user)
        _check_open(challenge)
        seat = seat_for(seats, None, wanted)
        if seat is None or challenge.is_rated:
            raise NotPossible(_("There is no seat that the computer can take."))
        seat.bot, seat.is_taken = level, True
        seat.save()
        _start_if_full(challenge, seats)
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


def _start_if_full(challenge: Challenge, seats: Sequence[ChallengeSeat]) -> None:
    if all(seat.is_taken for seat in seats):
        try:
            challenge.match = start_match([seat.entrant() for seat in seats], **challenge.terms())
        except locks.AccountGone:
            raise NotPossible(_("One of the players has just left. Please try again.")) from None
        close(challenge, State.STARTED)
        if challenge.rematch_of_id:
            rematch_began.send(Challenge, match=challenge.match, old_id=challenge.rematch_of_id)


def _tell_everyone(challenge: Challenge, seats: Sequence[ChallengeSeat]) -> None:
    for user_id in {seat.user_id for seat in seats if seat.user_id}:
        notify_pages(user_id)
    if challenge.is_public:
        publish_on_commit(TABLES, {"type": "forward", "message": {"type": "news"}})
