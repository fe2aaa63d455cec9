"""From JSON values to a Record. Keys that this release does not know are ignored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from games.rules import AnyRules, RulesError, rules_for
from games.rules.errors import Fault, quoted

from .record import FORMAT, BadRecord, Dice, Record

MOST_ACTIONS = 50_000
MOST_PERIODS = 100
KINDS = {int: Fault("a whole number"), str: Fault("text"), list: Fault("a list"), dict: Fault("an object")}


def read_record(data: Any) -> Record:
    """Checks the record's shape. Its `start` and its actions are checked when it is replayed."""
    if isinstance(data, list):
        raise BadRecord("a record must be a JSON object, not a list: put one record on each line")
    if not isinstance(data, dict):
        raise BadRecord("a record must be a JSON object, not %(value)s", value=quoted(data))
    _check_format(_required(data, "format", int))
    rules = _rules(data)
    players = _texts(data, "players")
    if len(players) not in rules.table_sizes:
        values = {"game": rules.name, "low": rules.table_sizes[0], "high": rules.table_sizes[-1], "count": len(players)}
        if rules.table_sizes == rules.seats:
            raise BadRecord('%(game)s takes %(low)s to %(high)s players, and "players" has %(count)s', **values)
        raise BadRecord('%(game)s in pairs takes %(high)s players, and "players" has %(count)s', **values)
    start = _optional(data, "start", dict)
    first = _required(data, "first", int) if start is None else _optional(data, "first", int)
    if first is not None and not 0 <= first < len(players):
        raise BadRecord(
            '"first" must be a seat from 0 to %(high)s, not %(value)s', high=len(players) - 1, value=quoted(first)
        )
    actions = _texts(data, "actions")
    if len(actions) > MOST_ACTIONS:
        raise BadRecord(
            "the record has %(count)s actions, and the limit is %(most)s",
            count=f"{len(actions):,}",
            most=f"{MOST_ACTIONS:,}",
        )
    given = _optional(data, "given", int, 0)
    if not 0 <= given <= len(actions):
        raise _not_between("given", 0, len(actions))
    stood_in = _optional(data, "stood_in", list, [])
    if not all(type(number) is int and 0 <= number < len(actions) for number in stood_in):
        raise BadRecord('"stood_in" must hold only numbers of actions, below %(count)s', count=len(actions))
    dice = _dice(data, len(players), len(actions))
    # Format 1 let a record have anything under these two keys, so what cannot be understood is ignored.
    hinted, result = data.get("hinted"), data.get("result")
    numbers = frozenset(number for number in hinted if type(number) is int) if isinstance(hinted, list) else frozenset()
    result = result if isinstance(result, dict) else {}
    said = {key: result[key] for key in ("winner", "winners", "reason") if key in result}
    return Record(rules, players, first, actions, start, given, dice, frozenset(stood_in), numbers, said or None)


def _check_format(number: int) -> None:
    if number > FORMAT:
        raise BadRecord(
            "the record is in format %(number)s, which is newer than format %(known)s "
            "that this release reads: upgrade Thinnai",
            number=quoted(number),
            known=FORMAT,
        )
    if number < 1:
        raise BadRecord("there is no format %(number)s", number=quoted(number))


def _rules(data: dict[str, Any]) -> AnyRules:
    game, options = _required(data, "game", str), _optional(data, "options", dict)
    try:
        return rules_for(game, options, _optional(data, "edition", int, 1))
    except RulesError as error:
        raise BadRecord(error) from None


def _dice(data: dict[str, Any], players: int, actions: int) -> Dice | None:
    dice = _optional(data, "dice", dict)
    if dice is None:
        return None
    periods, later = [_period(dice, players)], _optional(dice, "later", list, [])
    if len(later) > MOST_PERIODS:
        raise BadRecord(
            '"later" has %(count)s periods, and the limit is %(most)s', count=f"{len(later):,}", most=MOST_PERIODS
        )
    for index, each in enumerate(later):
        with in_later_entry(index):
            if not isinstance(each, dict):
                raise BadRecord("it must be an object, not %(value)s", value=quoted(each))
            if not periods[-1].begins <= (begins := _required(each, "from", int)) <= actions:
                raise _not_between("from", periods[-1].begins, actions)
            periods.append(replace(_period(each, players), begins=begins))
    return replace(periods[0], later=tuple(periods[1:]))


@contextmanager
def in_later_entry(index: int) -> Iterator[None]:
    """Says where a fault is."""
    try:
        yield
    except BadRecord as error:
        raise BadRecord('in entry %(index)s of "later", %(cause)s', index=index, cause=error) from None


def _not_between(key: str, low: int, actions: int) -> BadRecord:
    return BadRecord(
        '"%(key)s" must be from %(low)s to the number of actions, %(count)s', key=key, low=low, count=actions
    )


def _period(dice: dict[str, Any], players: int) -> Dice:
    salts = _texts(dice, "salts")
    if len(salts) != players:
        raise BadRecord('"salts" must have one entry for each of the %(players)s players', players=players)
    return Dice(_required(dice, "commitment", str), _optional(dice, "seed", str), salts)


def _optional(data: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = data.get(key)
    if value is None:
        return default
    if type(value) is not kind:
        raise BadRecord('"%(key)s" must be %(kind)s, not %(value)s', key=key, kind=KINDS[kind], value=quoted(value))
    return value


def _required(data: dict[str, Any], key: str, kind: type) -> Any:
    if data.get(key) is None:
        raise BadRecord('"%(key)s" is missing', key=key)
    return _optional(data, key, kind)


def _texts(data: dict[str, Any], key: str) -> tuple[str, ...]:
    values = _required(data, key, list)
    for index, value in enumerate(values):
        if not isinstance(value, str):
            raise BadRecord(
                "%(key)s %(index)s must be text, not %(value)s",
                key=key.removesuffix("s"),
                index=index,
                value=quoted(value),
            )
    return tuple(values)
