"""A review's findings, in words and pictures."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.i18n.formats import listed, percent, sentences
from games.boards.values import Diagram
from games.realtime.frames import view_of
from games.rules import Reason, sides_of
from games.snapshots import Entry

from . import charts, mistakes
from .playback import Playback

COLUMNS, LABEL_GAP = 100, 44
SHOWN_MISTAKES = 3
FEWEST_POINTS = 2
"""A chance or a change of fewer percentage points is not shown."""
DECISIVE_LEAD = 0.1
"""A lead in skill is said to have decided a match only if it is this large."""
LUCKY, VERY_LUCKY, LUCK_SCALE = 10, 35, 75


class Swing(NamedTuple):
    """A rise in one seat's chances, from an action to the end of its turn."""

    seat: int
    entries: list[Entry]
    before: float
    after: float

    def in_words(self, names: Sequence[str]) -> dict[str, str]:
        return {"name": names[self.seat], "before": percent(100 * self.before), "after": percent(100 * self.after)}


class TurningPoint(NamedTuple):
    version: int
    seat: int
    text: str
    x: float
    y: float
    pin: float = 0
    """The x of its numbered label on the chart. It equals `x` unless another label is in the way."""


class Mistake(NamedTuple):
    number: int
    seat: int
    name: str
    played: str
    points: int
    diagram: Diagram


def _points(chance: float) -> int:
    return round(100 * chance)


def summary(playback: Playback, findings: dict[str, Any]) -> str:
    """What decided the match, and where it turned."""
    whole = playback.whole
    view, outcome = view_of(whole, ()), whole.match.position.outcome
    if outcome == (None, Reason.ABORT):
        return _("This match was cancelled, so there is no luck or skill to show.")
    if outcome is None:
        return _("This record stops before the match was decided.")
    winners = playback.record.rules.winners(view.position)
    has_played_on = any(playback.record.rules.has_left(view.position, seat) for seat in winners)
    if outcome.reason in (Reason.RESIGN, Reason.TIMEOUT) and not has_played_on:
        seat = whole.entries[-1].events[0].seat
        values = {"name": view.names[seat], "chance": percent(100 * findings["chances"][-2][seat])}
        if outcome.reason == Reason.RESIGN:
            return _("It ended when %(name)s gave up, with about a %(chance)s chance of winning.") % values
        return _("It ended when %(name)s had no time left, with about a %(chance)s chance of winning.") % values
    if not winners:
        return sentences(_("It’s a draw."), playback.board.ending(view))
    gains = [swing for swing in swings(playback, findings) if swing.seat in winners]
    turning = turning_sentence(playback, max(gains, key=lambda swing: swing.after - swing.before)) if gains else ""
    return sentences(_cause(findings, view.names, winners), turning)


def turning_sentence(playback: Playback, swing: Swing) -> str:
    """A sentence for the turning point: what happened in that turn, or else how the chances changed."""
    view, turn = view_of(playback.whole, ()), _turn_around(playback, swing.entries[0].number)
    if told := playback.board.turning_point(view, turn[0].seat, tuple(event for each in turn for event in each.events)):
        return told
    text = _("At the most important moment, %(name)s’s chances rose from %(before)s to %(after)s.")
    return text % swing.in_words(view.names)


def _cause(findings: dict[str, Any], names: tuple[str, ...], winners: tuple[int, ...]) -> str:
    values, skill = {"names": listed(names[seat] for seat in winners)}, findings["skill"]
    if skill is None:
        return _("This game is all luck. The dice were better for %(names)s.") % values
    others = [seat for seat in range(len(names)) if seat not in winners]
    rival = min(others, key=skill.__getitem__)
    luck = findings["luck"][winners[0]]
    edge = sum(skill[seat] for seat in others) / len(others) - sum(skill[seat] for seat in winners) / len(winners)
    if edge >= DECISIVE_LEAD and edge > 2 * luck:
        return _("%(names)s won because of better choices.") % values
    if edge >= DECISIVE_LEAD:
        return _("%(names)s won because of good throws and better choices.") % values
    if edge <= -DECISIVE_LEAD:
        text = _("%(names)s won because of good throws, although %(other)s made better choices.")
        return text % {**values, "other": names[rival]}
    return _("%(names)s won because of good throws.") % values


def _turn_around(playback: Playback, number: int) -> list[Entry]:
    """The entries of the turn that has this action."""
    entries = playback.whole.entries

    def ends_a_turn(index: int) -> bool:
        return index < 0 or index == len(entries) - 1 or any(event.kind == "turn" for event in entries[index].events)

    first = next(index for index in range(number, -1, -1) if ends_a_turn(index - 1))
    return list(entries[first : next(filter(ends_a_turn, range(number, len(entries)))) + 1])


def swings(playback: Playback, findings: dict[str, Any]) -> list[Swing]:
    """For the summary and the list. A throw changes the chances before its move, so each runs to the turn's end."""
    by_end: dict[int, Swing] = {}
    for point in findings["turning_points"]:
        number, seat = point["number"], point["seat"]
        entries = [entry for entry in _turn_around(playback, number) if entry.number >= number]
        end = entries[-1].number + 1
        before, after = findings["chances"][number][seat], findings["chances"][end][seat]
        if _points(after) - _points(before) >= FEWEST_POINTS:
            by_end.setdefault(end, Swing(seat, entries, before, after))
    return list(by_end.values())


def _turning_points(playback: Playback, findings: dict[str, Any], seats: tuple[int, ...]) -> list[TurningPoint]:
    points, names = [], [player.name for player in playback.players]
    for swing in swings(playback, findings):
        first, last = swing.entries[0], swing.entries[-1]
        # In a long turn, tell only the first action and those that did more than move or throw.
        told = [each for each in swing.entries if each is first or len(swing.entries) < 4 or _is_eventful(each)][:4]
        said = (playback.board.sentence(view_of(playback.at(each.number + 1), seats), each.events) for each in told)
        text = sentences(*said, _("%(name)s’s chances went from %(before)s to %(after)s.") % swing.in_words(names))
        x, y = charts.x_of(first.number + 1, playback.length), charts.y_of(swing.after)
        points.append(TurningPoint(last.number + 1, swing.seat, text, x, y))
    pins = charts.apart([point.x for point in points], LABEL_GAP)
    return [point._replace(pin=pin) for point, pin in zip(points, pins, strict=True)]


def _is_eventful(entry: Entry) -> bool:
    return any(event.kind != "turn" for event in entry.events[1:])


def _luck_in_words(points: int) -> str:
    if abs(points) < LUCKY:
        return _("Average luck")
    if points > 0:
        return _("Very good luck") if points >= VERY_LUCKY else pgettext("how the throws went", "Good luck")
    return _("Very bad luck") if points <= -VERY_LUCKY else _("Bad luck")


def _player(playback: Playback, findings: dict[str, Any], seat: int) -> dict[str, Any]:
    luck, skill = _points(findings["luck"][seat]), findings["skill"]
    own = [index for index, mistake in mistakes.of_people(playback, findings).items() if mistake["seat"] == seat]
    reach = round(50 * min(abs(luck) / LUCK_SCALE, 1))
    return {
        "seat": seat,
        "name": playback.players[seat].name,
        "line": charts.line([chances[seat] for chances in findings["chances"]]),
        "luck": luck,
        "luck_in_words": _luck_in_words(luck),
        "luck_bar": (50 - reach * (luck < 0), reach),
        "skill": skill and _points(skill[seat]),
        "choices": skill and findings["choices"][seat],
        "accuracy": findings["accuracy"][seat] if "accuracy" in findings else None,
        "mistakes": own,
        "is_bot": bool(playback.players[seat].bot),
    }


def _sides(playback: Playback, findings: dict[str, Any]) -> list[dict[str, Any]]:
    """Partners have one chance between them, and so one band."""
    sides = sides_of(playback.record.rules, range(len(playback.players)))
    shares = [[max(chances[seat] for seat in side) for chances in findings["chances"]] for side in sides]
    return [
        {"seat": side[0], "names": [playback.players[seat].name for seat in side], "band": band}
        for side, band in zip(sides, charts.bands(shares), strict=True)
    ]


def _mistake(playback: Playback, mistake: dict[str, Any]) -> Mistake:
    played, best, *_others = mistakes.options(playback, mistake)
    points = _points(mistake["best"][0]["chance"] - mistake["played"]["chance"])
    seat = mistake["seat"]
    return Mistake(mistake["number"], seat, playback.players[seat].name, played.diagram.caption, points, best.diagram)


def context_for(playback: Playback, findings: dict[str, Any], seats: tuple[int, ...]) -> dict[str, Any]:
    """The context of the review page. Its `mistakes` are the viewer's costliest, or the match's for an onlooker."""
    columns = charts.spread(playback.length, COLUMNS)
    width = charts.WIDTH / max(len(columns) - 1, 1)
    explained = [each for each in mistakes.of_people(playback, findings).values() if each["seat"] in seats or not seats]
    explained.sort(key=lambda mistake: mistake["played"]["chance"] - mistake["best"][0]["chance"])
    return {
        "summary": summary(playback, findings),
        "is_exact": findings["exact"],
        "has_skill": findings["skill"] is not None,
        "has_draws": any(chances[-1] >= FEWEST_POINTS / 100 for chances in findings["chances"]),
        "sides": _sides(playback, findings),
        "players": [_player(playback, findings, seat) for seat in range(len(playback.players))],
        "columns": [(version, round(charts.x_of(version, playback.length) - width / 2, 1)) for version in columns],
        "column_width": round(width + 0.1, 1),
        "moments": _turning_points(playback, findings, seats),
        "mistakes": [_mistake(playback, mistake) for mistake in explained[:SHOWN_MISTAKES]],
    }
