from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals as accounts
from accounts.models import Report, User
from games import chat
from games import signals as games
from games.models import Match
from lobby.challenges.signals import rematch_began
from lobby.models import Championship, Pairing, Resident

from . import membership, merging, room_chat, room_matches, televisions


@receiver(accounts.renamed)
def rename_residents(user: User, **kwargs: Any) -> None:
    membership.rename(user)


@receiver(accounts.account_closed)
def close_places(user: User, is_deleted: bool, **kwargs: Any) -> None:
    membership.withdraw_closed_account(user, is_deleted)


@receiver(accounts.guest_joined)
def hand_over_residences(guest: User, user: User, **kwargs: Any) -> None:
    merging.take_over(guest, user)


@receiver(accounts.blocked)
def decide_their_pairing(user: User, other: User, **kwargs: Any) -> None:
    Championship.objects.filter(due__isnull=False, entries__resident__user=user).update(due=timezone.now())


@receiver(games.report_made)
def quote_rooms(report: Report, **kwargs: Any) -> None:
    for said in room_chat.messages_from(report.reported, report.reporter):
        chat.quote(report, said)


@receiver(games.watcher_asked)
def is_in_the_room(match_id: str, people: Iterable[User], **kwargs: Any) -> bool:
    return Resident.objects.filter(room__matches=match_id, user__in=people, is_in=True).exists()


@receiver(games.screen_asked)
def is_its_television(match_id: str, session: SessionBase, **kwargs: Any) -> bool:
    key = session.get(televisions.SESSION_KEY, "")
    return televisions.working().filter(key=key, is_confirmed=True, room__matches=match_id).exists()


@receiver(rematch_began)
def keep_in_room(match: Match, old_id: str, **kwargs: Any) -> None:
    room_matches.keep_rematch(old_id, match)


@receiver(games.time_given_back)
def wait_longer(by: timedelta, **kwargs: Any) -> None:
    Pairing.objects.filter(deadline__isnull=False).update(deadline=F("deadline") + by)


@receiver(games.clock_went_back)
def wait_no_longer_than_is_possible(now: datetime, **kwargs: Any) -> None:
    latest = now + Championship.LONGEST_WAIT
    Pairing.objects.filter(deadline__gt=latest).update(deadline=latest)
