"""Fills a benchmark's database directly, with what would take too long to make through the site. Prints JSON."""

import json
import os
import random
import sys
from datetime import timedelta
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.db import connection, transaction  # noqa: E402

from accounts.models import Friendship, User  # noqa: E402
from config.ops.database import upgrade  # noqa: E402
from games.history.throws import count_finished_matches  # noqa: E402
from games.models import Action, Match, Seat, new_token  # noqa: E402
from games.services import Entrant, start_match  # noqa: E402
from games.services.playing import choose  # noqa: E402
from games.services.table import table_of  # noqa: E402
from lobby.models import Room, RoomMatch, Score  # noqa: E402
from lobby.rooms import manage, room_matches, scoring  # noqa: E402


def _sign_up(count: int) -> list[tuple[User, str]]:
    first = 100_000 + User.objects.count()
    names = [f"player{number}" for number in range(first, first + count)]
    users = User.objects.bulk_create(User(username=name, name_key=name, password="!") for name in names)
    store, signed_in = SessionStore(), [(user, new_token() * 2) for user in users]
    login = {
        "_auth_user_backend": "accounts.sessions.Backend",
        "_auth_user_hash": users[0].get_session_auth_hash(),
    }
    Session.objects.bulk_create(
        Session(key, store.encode({**login, "_auth_user_id": str(user.pk)}), store.get_expiry_date())
        for user, key in signed_in
    )
    return signed_in


def _played(users: list[User], game: str, actions: int, idle: int = 0, **terms: Any) -> Match:
    match = start_match([Entrant.of(user) for user in users], game=game, **terms)
    with table_of(match.pk) as table:
        for _ in range(idle):
            table.append(table.position.turn, "throw 2", "player")
        while len(table.actions) < idle + actions and table.position.turn is not None:
            legal = [choice for choice in table.rules.legal(table.position) if not choice.startswith("forfeit")]
            choose(table, table.position.turn, random.choice(legal), "player")
    return table.match


def players(count: str) -> list[tuple[str, str]]:
    return [(user.username, session) for user, session in _sign_up(int(count))]


def matches(
    count: str, game: str, actions: str = "0", clock: str = "0", age: str = "0"
) -> list[tuple[str, list[str], int, int, int | None]]:
    """Creates unfinished matches, each with two new players. Returns the arguments of an `OurTable` for each.

    `age` is the seconds since their last move.
    """
    people, made = _sign_up(2 * int(count)), []
    for (one, first), (other, second) in zip(people[::2], people[1::2], strict=True):
        # Few games last 1,000 actions. Throws that bring no coin on make the log long, and leave the board alike.
        played = min(int(actions), 10)
        match = _played([one, other], game, played, idle=int(actions) - played, clock=int(clock))
        Match.objects.filter(pk=match.pk).update(moved=match.moved - timedelta(seconds=int(age)))
        made.append((match.pk, [first, second], match.version, match.revision, match.turn))
    return made


def history(name: str, own: str, total: str) -> None:
    """Finished matches with their whole logs, copied from twenty real ones. `own` of them are one player's."""
    player, others = User.objects.get(username=name), list(User.objects.exclude(username=name)[:200])
    models = [_played([player, others[number]], "goose", 10_000) for number in range(19)]
    models.append(_played([player, others[19]], "barakatta", 10_000, options={"coins": 2}, is_rated=True))
    count_finished_matches()
    copies = [
        (
            new_token(),
            models[number % 19].pk,
            player.pk if number < int(own) - len(models) else random.choice(others[100:]).pk,
            random.choice(others[:100]).pk,
        )
        for number in range(int(total) - len(models))
    ]
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -500000")
        cursor.execute("CREATE TEMP TABLE copies (new_id, old_id, one, other)")
        cursor.executemany("INSERT INTO copies VALUES (%s, %s, %s, %s)", sorted(copies))
        _copy(cursor, Match, "id", id="new_id")
        users = {"user_id": "IIF(number, other, one)", "rival_id": "IIF(number, one, other)"}
        _copy(cursor, Seat, "match_id", id="NULL", match_id="new_id", **users)
        _copy(cursor, Action, "match_id", id="NULL", match_id="new_id")


def crowded(count: str) -> tuple[str, str]:
    """Creates a user with this many friends, and an unfinished match with each. Returns their name and session."""
    (user, session), *others = _sign_up(int(count) + 1)
    Friendship.objects.bulk_create(Friendship(asker=other, asked=user, is_accepted=True) for other, _ in others)
    model = start_match([Entrant.of(user), Entrant.of(others[0][0])], game="goose")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE copies (new_id, old_id, other)")
        copies = [(new_token(), model.pk, other.pk) for other, _ in others[1:]]
        cursor.executemany("INSERT INTO copies VALUES (%s, %s, %s)", copies)
        _copy(cursor, Match, "id", id="new_id")
        _copy(cursor, Seat, "match_id", id="NULL", match_id="new_id", user_id="IIF(number, other, user_id)")
    return user.username, session


def rooms(people: str, played: str) -> list[tuple[str, str]]:
    """The path and the keeper's session of a new room, and of one with a history, a full chat and eight tables."""
    terms = {"game": "goose", "options": {}}
    (alone, first), (keeper, second), *others = _sign_up(int(people) + 1)
    new, room = manage.create(alone, "New", **terms), manage.create(keeper, "Old", **terms)
    places = [room.residents.get(), *(room.residents.create(user=user, name=user.name) for user, _ in others)]
    model = _played([keeper, others[0][0]], "goose", 10_000)
    tables = {new_token(): random.sample(places, 2) for _ in range(int(played))}
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE copies (new_id, old_id, one, other)")
        copies = [(pk, model.pk, one.user_id, other.user_id) for pk, (one, other) in tables.items()]
        cursor.executemany("INSERT INTO copies VALUES (%s, %s, %s, %s)", copies)
        _copy(cursor, Match, "id", id="new_id")
        _copy(cursor, Seat, "match_id", id="NULL", match_id="new_id", user_id="IIF(number, other, one)")
        _copy(cursor, Action, "match_id", id="NULL", match_id="new_id")
    RoomMatch.objects.bulk_create(RoomMatch(match_id=pk, room=room) for pk in tables)
    Score.objects.bulk_create(
        Score(played_id=pk, resident=place, number=number, game="goose")
        for pk, table in tables.items()
        for number, place in enumerate(table)
    )
    for pk in tables:
        scoring.score(pk)
    for place in random.choices(places, k=Room.MOST_MESSAGES):
        room.messages.create(resident=place, author=place.user, text="Who is playing tonight?")
    for number in range(8):
        room_matches.create_match(places[2 * number : 2 * number + 2], **terms)
    return [(new.get_absolute_url(), first), (room.get_absolute_url(), second)]


def _copy(cursor: Any, model: Any, key: str, **changed: str) -> None:
    """Copies rows in SQL, as the table `copies` lists them. The ORM would take minutes."""
    table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    cursor.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM copies CROSS JOIN {table} ON {key} = old_id")


if __name__ == "__main__":
    upgrade()
    with transaction.atomic():
        seeders = {seeder.__name__: seeder for seeder in (players, matches, history, crowded, rooms)}
        print(json.dumps(seeders[sys.argv[1]](*sys.argv[2:])))
