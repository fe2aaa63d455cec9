"""What holds for every game, preset and house rule, checked along seeded random games."""

import json
from collections import Counter
from dataclasses import FrozenInstanceError, fields
from functools import cache
from random import Random

import pytest

from games.rules import GAMES, IllegalAction, describe, options_of, rules_for
from games.rules.cowrie.layout import QUARTERS

from .players import erratic, play_out

LEAST_ACTIONS = 400
SAMPLE = 20
COWRIES = [name for name, game in GAMES.items() if game.family == "cowrie"]
THROWS = {throw for game in COWRIES for throw in rules_for(game).layout.throws}
ROLLS = [f"roll {first} {second}" for first in range(1, 7) for second in range(1, 7)]
GOOSE_MOVES = {"opening", "walked", "bounced", "hopped", "bridge", "maze", "death", "returned", "swapped"}


def mixes(game, count):
    """Options drawn at random. The one pair of values that is refused is left out."""
    chance, house_rules = Random(game), GAMES[game].house_rules
    drawn = ({name: chance.choice(values) for name, values in house_rules.items()} for _ in range(count))
    return [mix for mix in drawn if (mix.get("teams"), mix["places"]) != ("pairs", "all")]


def tables(*games, **only):
    """Parametrises a test by rules and number of seats."""
    found = {}
    for game in games:
        kind = GAMES[game]
        variants = dict(kind.presets)
        if "teams" in kind.house_rules:
            variants |= {f"{name} pairs": {**options, "teams": "pairs"} for name, options in kind.presets.items()}
        for option, values in kind.house_rules.items():
            variants |= {f"{option}={value}": {option: value} for value in values}
        variants |= {f"mix {number}": mix for number, mix in enumerate(mixes(game, 6))}
        for number, (name, options) in enumerate(variants.items()):
            rules = rules_for(game, options)
            # A preset is tried with every number of seats. The other variants take the numbers in turn.
            sizes = rules.table_sizes if name in kind.presets else [rules.table_sizes[number % len(rules.table_sizes)]]
            if only.items() <= options_of(rules).items():
                for seats in {*sizes, *([4] if rules.places == "all" else [])}:
                    found.setdefault((rules, seats), f"{game}-{name}-{seats}")
    return pytest.mark.parametrize(("rules", "seats"), list(found), ids=list(found.values()))


def wanderer(rules, position, chance):
    """Now and then makes a seat leave, if the others could play on."""
    seats = range(len(getattr(position, "squares", None) or position.coins))
    playing = [seat for seat in seats if not rules.has_left(position, seat)]
    if len(playing) > 2 and chance.random() < (0.02 if rules.family == "goose" else 0.002):
        return f"{chance.choice(['resign', 'timeout'])} {chance.choice(playing)}"
    return erratic(rules, position, chance)


@cache
def games_of(rules, seats):
    chance, games = Random(f"{options_of(rules)} {seats}"), []
    while len(games) < 2 or sum(map(len, games)) < LEAST_ACTIONS:
        games.append(list(play_out(rules, [wanderer] * seats, chance, chance.randrange(seats))))
    return games


def plies(rules, seats):
    return [ply for game in games_of(rules, seats) for ply in game]


def some_positions(rules, seats):
    return [ply.before for ply in Random(1).sample(plies(rules, seats), SAMPLE)]


def is_won_once_played(rules, position):
    """Someone's leaving can leave a side a shutout, which waits for its turn."""
    seats = (seat for seat, own in enumerate(getattr(position, "coins", ())) if own)
    return any(rules.is_shutout(position.coins, position.killed, seat) for seat in seats)


def accepts(rules, position, action):
    try:
        rules.apply(position, action)
    except IllegalAction:
        return False
    return True


@tables(*GAMES)
def test_random_play_ends_in_a_position_that_takes_no_action(rules, seats):
    for game in games_of(rules, seats):
        end = game[-1].after
        seen = describe(rules, end)
        assert (seen["over"], seen["turn"], seen["legal"]) == (True, None, [])
        assert seen["winner"] in ([None] if seen["reason"] == "deadlock" and not end.finished else range(seats))
        for action in (rules.draw(0), "resign 0", "timeout 1", "abort"):
            with pytest.raises(IllegalAction, match="the game is over"):
                rules.apply(end, action)


@tables(*GAMES)
def test_until_the_end_the_seat_in_turn_has_something_to_do(rules, seats):
    for ply in plies(rules, seats):
        legal = rules.legal(ply.before)
        assert 0 < len(legal) == len(set(legal))
        assert ply.before.turn in range(seats)
        assert not rules.has_left(ply.before, ply.before.turn)


@tables(*GAMES)
def test_what_is_legal_applies_and_nothing_else_does(rules, seats):
    for position in some_positions(rules, seats):
        steps = {0, 23, 49}.union(*getattr(position, "coins", ()))
        draws = {rules.chance: set(rules.draws)}
        tried = {
            *ROLLS[::5],
            *draws[rules.chance],
            "throw 5",
            "throw 8",
            "throw 3",
            "throw 7",
            "roll 0 7",
            "roll",
            "throw",
            "pass",
        }
        tried |= {f"forfeit {throw}" for throw in THROWS}
        tried |= {f"{verb} {throw} from {step}" for verb in ("move", "double") for throw in THROWS for step in steps}
        legal = {action for choice in rules.legal(position) for action in draws.get(choice, [choice])}
        assert {action for action in tried if accepts(rules, position, action)} == legal


@tables(*GAMES)
def test_anyone_still_playing_may_leave_at_any_time(rules, seats):
    for position in some_positions(rules, seats):
        playing = [seat for seat in range(seats) if not rules.has_left(position, seat)]
        assert [seat for seat in range(seats + 1) if accepts(rules, position, f"resign {seat}")] == playing
        assert rules.apply(position, "abort")[0].outcome == (next(iter(position.finished), None), "abort")


@tables(*GAMES)
def test_a_position_cannot_be_changed(rules, seats):
    for ply in plies(rules, seats)[::50]:
        # Hashing fails if a list is anywhere inside.
        before = hash(ply.before)
        assert rules.apply(ply.before, ply.action) == (ply.after, ply.events)
        assert hash(ply.before) == before
        for field in fields(ply.before):
            with pytest.raises(FrozenInstanceError):
                setattr(ply.before, field.name, None)


@tables(*GAMES)
def test_a_position_comes_back_from_json_the_same(rules, seats):
    for position in some_positions(rules, seats) + [game[-1].after for game in games_of(rules, seats)]:
        loaded = rules.load(json.loads(json.dumps(rules.dump(position))))
        assert loaded == position
        assert describe(rules, loaded) == describe(rules, position)


@tables(*GAMES)
@pytest.mark.slow
def test_every_turn_is_announced_and_can_be_the_start_of_a_record(rules, seats):
    for ply in plies(rules, seats):
        announced = [event.seat for event in ply.events if event.kind == "turn"]
        if announced:
            assert announced == [ply.after.turn]
            if not is_won_once_played(rules, ply.after):
                assert rules.from_start(seats, describe(rules, ply.after)) == ply.after
        else:
            assert ply.after.turn in (ply.before.turn, None)


@tables("goose")
def test_events_account_for_every_change_to_the_pieces(rules, seats):
    for ply in plies(rules, seats):
        seen = rules.pieces(ply.before)
        squares, waits, held = seen["squares"], seen["waits"], seen["held"]
        for kind, seat, origin, to, numbers in ply.events:
            if kind in GOOSE_MOVES:
                assert squares[seat] == origin
                squares[seat], waits[seat] = to, 0
            elif kind in ("resign", "timeout", "finished"):
                squares[seat], waits[seat], held[seat] = None, 0, False
            elif kind in ("held", "freed", "released"):
                held[seat], waits[seat] = kind == "held", 0
            elif kind in ("hotel", "trapped"):
                waits[seat] = numbers[0]
            elif kind == "missed":
                waits[seat] -= 1
        assert all(seen[key] == rules.pieces(ply.after)[key] for key in ("squares", "waits", "held"))


@tables(*COWRIES)
def test_events_account_for_every_change_to_the_coins(rules, seats):
    for ply in plies(rules, seats):
        coins = rules.pieces(ply.before)["coins"]
        for kind, seat, origin, to, numbers in ply.events:
            if kind in ("entered", "moved", "killed", "rewound"):
                # The last number of a move or a kill is 2 if it is a double's.
                counts = {"entered": numbers, "moved": numbers[1:], "killed": numbers}
                for _ in range(next(iter(counts.get(kind, ())), 1)):
                    coins[seat][coins[seat].index(origin)] = to
            elif kind in ("resign", "timeout", "finished") and describe(rules, ply.after)["reason"] != kind:
                coins[seat] = None
        assert [own and sorted(own) for own in coins] == rules.pieces(ply.after)["coins"]


@tables(*COWRIES)
def test_no_coin_is_gained_lost_or_off_the_path(rules, seats):
    first, gate, goal = rules.layout.rest, rules.layout.inner - 1, rules.layout.goal
    for ply in plies(rules, seats):
        for own, has_killed in zip(ply.after.coins, ply.after.killed, strict=True):
            assert len(own) == rules.coins or (seats > 2 and not own and not has_killed)
            assert all(first <= step <= (goal if has_killed else gate) for step in own)


@tables(*COWRIES)
def test_a_plain_box_holds_one_coin_or_one_double(rules, seats):
    def box(step, quarters):
        row, column = rules.layout.boxes[step]
        for _ in range(quarters):
            row, column = rules.layout.size - 1 - column, row
        return row, column

    safe, inner = {box(step, 0) for step in rules.safe}, rules.layout.inner
    for ply in plies(rules, seats):
        edges = zip(QUARTERS[seats], ply.after.coins, strict=True)
        boxes = Counter(box(step, edge) for edge, own in edges for step in own if step >= 0)
        inside = zip(QUARTERS[seats], ply.after.coins, strict=True) if rules.doubles != "none" else ()
        doubles = {box(step, edge) for edge, own in inside for step in own if own.count(step) == 2 and step >= inner}
        assert {box for box, coins in boxes.items() if coins > 1 + (box in doubles)} <= safe


@tables(*COWRIES, unspent="reverse")
def test_a_reversed_turn_restores_its_start_but_no_leaver(rules, seats):
    reversals = 0
    for game in games_of(rules, seats):
        start = game[0].before
        for ply in game:
            kinds = {event.kind for event in ply.events}
            if "reversed" in kinds:
                for seat, own in enumerate(ply.before.coins):
                    then = (start.coins[seat], start.killed[seat]) if own else ((), False)
                    assert (ply.after.coins[seat], ply.after.killed[seat]) == then
                assert ply.after.turn != start.turn
                reversals += 1
            if "turn" in kinds:
                start = ply.after
    assert reversals


@tables(*COWRIES, unspent="lose")
def test_no_turn_is_reversed_where_unspent_throws_are_lost(rules, seats):
    but_for_a_third = (ply for ply in plies(rules, seats) if not (ply.before.run == 2 and ply.action[-1] in "48"))
    kinds = {event.kind for ply in but_for_a_third for event in ply.events}
    assert not kinds & {"reversed", "rewound"}


@tables(*COWRIES, teams="pairs")
def test_partners_who_remain_share_a_gate_and_a_win(rules, seats):
    for game in games_of(rules, seats):
        for ply in game:
            remaining = [seat for seat in range(4) if ply.after.coins[seat]]
            assert all(len({ply.after.killed[seat] for seat in remaining if seat % 2 == pair}) == 1 for pair in (0, 1))
        seen = describe(rules, game[-1].after)
        assert seen["winners"] == [seat for seat in remaining if seen["winner"] in (seat, (seat + 2) % 4)]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_ends_under_any_mix_of_house_rules(game):
    chance = Random(game)
    for mix in mixes(game, 80):
        rules = rules_for(game, mix)
        *_, last = play_out(rules, [wanderer] * chance.choice(rules.table_sizes), chance)
        assert last.after.outcome
