"""Rooms in the state that a test needs."""

import itertools
import random
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Kind, User
from games.rules import options_of, rules_for
from lobby.models import Championship, Evening, Pairing
from lobby.rooms import added_people, manage, membership, room_matches, scoring
from lobby.rooms.championships import progress
from lobby.rooms.championships import services as championships
from lobby.rooms.evenings import services as evenings

from .matches import append

_numbers = itertools.count(100)


def terms(game="goose", **options):
    return {"game": game, "options": options_of(rules_for(game, options))}


def guest(name):
    return User.objects.create_user(f"guest~{next(_numbers)}", kind=Kind.GUEST, nickname=name)


def room_of(keeper, *others, name="The Iyers", **chosen):
    """Gives each one's place. A name stands for a new guest."""
    room = manage.create(keeper, name, **terms(**chosen))
    users = (guest(each) if isinstance(each, str) else each for each in others)
    return [room.residents.get(), *(membership.join(room.pk, room.token, user) for user in users)]


def added(place, *names, language=""):
    """The places of people who play on the same phone."""
    return [added_people.add(place, name, language) for name in names]


def evening_of(place, starts=None, zone="UTC", is_weekly=False):
    """Tomorrow at this time, unless `starts` says otherwise."""
    starts = starts or timezone.now().replace(microsecond=0) + timedelta(days=1)
    local = starts.astimezone(ZoneInfo(zone))
    evening = Evening(first_day=local.date(), time=local.time(), zone=zone, starts=starts, is_weekly=is_weekly)
    return evenings.propose(place, evening)


def work():
    """One round of the worker."""
    scoring.score_finished_matches()
    championships.begin_due()
    evenings.advance_due()
    progress.advance_due()


def beats(winner, *losers, **chosen):
    match = room_matches.create_match([winner, *losers], **terms(**chosen))
    match = append(match, *(f"resign {number}" for number in range(1, len(losers) + 1)))
    work()
    return match


def championship_of(places, system="round_robin", clock=86_400, lots=None, **more):
    """Begun, with all of them in it, and the same draw each time."""
    championship = championships.announce(places[0], system=system, clock=clock, **terms() | more)
    for place in places:
        championships.enter(place, championship.pk)
    championships.begin(places[0], championship.pk, lots or random.Random(0))
    return again(championship)


def again(row):
    return type(row).objects.get(pk=row.pk)


def in_play(championship):
    return list(Pairing.objects.filter(championship=championship, state="playing"))


def ready_some_minutes_ago():
    for pairing in Pairing.objects.all():
        pairing.came = {entry: when and when - 180 for entry, when in pairing.came.items()}
        pairing.save()


def let_win(pairing, resident=None):
    loser = int(resident in (None, pairing.first.resident))
    append(pairing.match, f"resign {loser}")
    work()


def play_out(championship, best_first=()):
    """Whoever is earlier in `best_first` wins."""
    while pairings := in_play(championship):
        sides = [entry.resident for entry in pairings[0].sides]
        let_win(pairings[0], next((each for each in best_first if each in sides), None))
    return Championship.objects.get(pk=championship.pk)
