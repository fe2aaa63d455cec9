"""Matches in the state that a test needs."""

import itertools
import random

from django.db import transaction

from games.models import Match, Source
from games.records import dice
from games.rules import options_of, rules_for
from games.services import Entrant, play, start_match
from games.services.playing import play_each
from games.services.table import table_of
from games.snapshots import Update


def new_match(*users, game="goose", options=None, start=None, **terms):
    """Seat 0 begins."""
    rules = rules_for(game, options)
    entrants = [user if isinstance(user, Entrant) else Entrant(user.name, user.pk) for user in users]
    seed = seed_that(lambda seed: dice.first_seat(seed, len(users)) == 0)
    return start_match(entrants, start, seed, game=game, options=options_of(rules), **terms)


def barakatta(*users, near, far, killed=(False, False), thrown=(), **more):
    """Seat 0 has made these throws."""
    options = {"coins": len(near), **more.pop("options", {})}
    start = {"coins": [near, far], "killed": list(killed), "turn": 0}
    match = new_match(*users, game="barakatta", options=options, start=start, **more)
    return append(match, *(f"throw {throw}" for throw in thrown))


def numbered_seed(number):
    return f"5eed{number:060x}"


def seed_that(suits):
    return next(filter(suits, map(numbered_seed, itertools.count(1))))


def load_dice(match, *throws):
    """Choose a seed whose next throws are these. Salts are left empty, whatever a browser sends."""
    match = fresh(match)
    salts = [""] * match.seats.update(salt="")

    def suits(seed):
        drawn = (match.rules.draw(dice.entropy(seed, match.throws + n, salts)) for n in range(len(throws)))
        in_order = all(one == other for one, other in zip(drawn, throws, strict=True))
        return in_order and dice.first_seat(seed, len(salts)) == match.first

    seed = seed_that(suits)
    Match.objects.filter(pk=match.pk).update(seed=seed, commitment=dice.commitment_to(seed))
    return fresh(match)


@transaction.atomic
def begin_again(match, seed, start=None):
    """Give known dice to a match that a page has made. Seat 0 begins, unless `start` says otherwise."""
    rules, seats = match.rules, match.seats.update(salt="")
    position = rules.from_start(seats, start) if start else rules.initial(seats, 0)
    match.actions.all().delete()
    Match.objects.filter(pk=match.pk).update(
        seed=seed,
        commitment=dice.commitment_to(seed),
        start=start,
        position=rules.dump(position),
        first=position.turn,
        turn=position.turn,
        version=0,
        throws=0,
        bot_due=None,
        undo_seat=None,
    )
    return fresh(match)


@transaction.atomic
def set_position(match, start, *throws):
    """Put a match that a page has made in this position, with these throws to come."""
    return load_dice(begin_again(match, match.seed, start), *throws)


def near_the_end(match):
    """For Goose or Barakatta with two seats. Seat 0 wins on its second turn, and seat 1 has one turn in between."""
    if match.game == "goose":
        return set_position(match, {"squares": [55, 10], "turn": 0}, "roll 1 1", "roll 1 2", "roll 3 3")
    at_home = [48] * (match.options["coins"] - 2)
    start = {"coins": [[44, 48, *at_home], [10, 18, *at_home]], "killed": [True, True], "turn": 0}
    return set_position(match, start, "throw 2", "throw 12", "throw 3", "throw 2")


def append(match, *actions):
    """Write actions straight into the log, dice and all."""
    with table_of(match.pk) as table:
        for action in actions:
            table.append(table.position.turn, action, Source.PLAYER)
    return fresh(match)


def play_on(match, actions=10_000, seed=0):
    """Random choices through `play`, to the end or for this many actions."""
    chooser, users = random.Random(seed), [seat.user_id for seat in match.seats.all()]
    match = fresh(match)
    position, version = match.rules.load(match.position), match.stamp
    for _ in range(actions):
        if position.outcome:
            break
        legal = match.rules.legal(position)
        choice = chooser.choice([each for each in legal if not each.startswith("forfeit")])
        seat = position.turn
        now = play(match, seat, [choice], version, f"{seat + 10:x}" * 8, user_id=users[seat]).match
        position, version = now.position, now.stamp
    return fresh(match)


def play_together(moves):
    """Says of each whether it was stored."""
    return [isinstance(outcome, Update) for outcome in play_each(moves)]


def fresh(match):
    return Match.objects.get(pk=match.pk)


def log(match):
    return list(match.actions.values_list("text", flat=True))
