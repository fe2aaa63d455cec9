"""From JSON values to a Record. Keys that this release does not know are ignored."""

from dataclasses import replace
from typing import Any

from games.rules import AnyRules, RulesError, rules_for
from games.rules.errors import quoted

from .record import FORMAT, BadRecord, Dice, Record

MOST_ACTIONS = 50_000
MOST_PERIODS = 100
KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


def read_record(data: Any) -> Record:
    """Checks the record's shape. Its `start` and its actions are checked when it is replayed."""
    if isinstance(data, list):
        raise BadRecord("a record must be a JSON object, not a list: put one record on each line")
    if not isinstance(data, dict):
        raise BadRecord(f"a record must be a JSON object, not {quoted(data)}")
    _check_format(_required(data, "format", int))
    rules = _rules(data)
    players = _texts(data, "players")
    if len(players) not in rules.table_sizes:
        seats = " to ".join(map(str, sorted({rules.table_sizes[0], rules.table_sizes[-1]})))
        game = rules.name if rules.table_sizes == rules.seats else f"{rules.name} in pairs"
        raise BadRecord(f'{game} takes {seats} players, and "players" has {len(players)}')
    start = _optional(data, "start", dict)
    first = _required(data, "first", int) if start is None else _optional(data, "first", int)
    if first is not None and not 0 <= first < len(players):
        raise BadRecord(f'"first" must be a seat from 0 to {len(players) - 1}, not {quoted(first)}')
    actions = _texts(data, "actions")
    if len(actions) > MOST_ACTIONS:
        raise BadRecord(f"the record has {len(actions):,} actions, and the limit is {MOST_ACTIONS:,}")
    given = _optional(data, "given", int, 0)
    if not 0 <= given <= len(actions):
        raise BadRecord(f'"given" must be from 0 to the number of actions, {len(actions)}')
    stood_in = _optional(data, "stood_in", list, [])
    if not all(type(number) is int and 0 <= number < len(actions) for number in stood_in):
        raise BadRecord(f'"stood_in" must hold only numbers of actions, below {len(actions)}')
    dice = _dice(data, len(players), len(actions))
    return Record(rules, players, first, actions, start, given, dice, frozenset(stood_in))


def _check_format(number: int) -> None:
    if number > FORMAT:
        raise BadRecord(
            f"the record is in format {quoted(number)}, which is newer than format {FORMAT} "
            "that this release reads: upgrade Thinnai"
        )
    if number < 1:
        raise BadRecord(f"there is no format {quoted(number)}")


def _rules(data: dict[str, Any]) -> AnyRules:
    game, options = _required(data, "game", str), _optional(data, "options", dict)
    try:
        return rules_for(game, options, _optional(data, "edition", int, 1))
    except RulesError as error:
        raise BadRecord(str(error)) from None


def _dice(data: dict[str, Any], players: int, actions: int) -> Dice | None:
    dice = _optional(data, "dice", dict)
    if dice is None:
        return None
    periods, later = [_period(dice, players)], _optional(dice, "later", list, [])
    if len(later) > MOST_PERIODS:
        raise BadRecord(f'"later" has {len(later):,} periods, and the limit is {MOST_PERIODS}')
    for index, each in enumerate(later):
        try:
            if not isinstance(each, dict):
                raise BadRecord(f"it must be an object, not {quoted(each)}")
            if not periods[-1].begins <= (begins := _required(each, "from", int)) <= actions:
                raise BadRecord(f'"from" must be from {periods[-1].begins} to the number of actions, {actions}')
            periods.append(replace(_period(each, players), begins=begins))
        except BadRecord as error:
            raise BadRecord(f'in entry {index} of "later", {error}') from None
    return replace(periods[0], later=tuple(periods[1:]))


def _period(dice: dict[str, Any], players: int) -> Dice:
    salts = _texts(dice, "salts")
    if len(salts) != players:
        raise BadRecord(f'"salts" must have one entry for each of the {players} players')
    return Dice(_required(dice, "commitment", str), _optional(dice, "seed", str), salts)


def _optional(data: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = data.get(key)
    if value is None:
        return default
    if type(value) is not kind:
        raise BadRecord(f'"{key}" must be {KINDS[kind]}, not {quoted(value)}')
    return value


def _required(data: dict[str, Any], key: str, kind: type) -> Any:
    if data.get(key) is None:
        raise BadRecord(f'"{key}" is missing')
    return _optional(data, key, kind)


def _texts(data: dict[str, Any], key: str) -> tuple[str, ...]:
    values = _required(data, key, list)
    for index, value in enumerate(values):
        if not isinstance(value, str):
            raise BadRecord(f"{key.removesuffix('s')} {index} must be text, not {quoted(value)}")
    return tuple(values)
