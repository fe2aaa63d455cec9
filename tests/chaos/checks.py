"""What must be true after any faults. Each check yields what is not."""

from collections import Counter

from games.auditing import faults_in
from games.models import Action, Match, Rating, RatingChange
from games.realtime.frames import frame_of
from games.records import BadRecord
from games.snapshots import update_of
from tests.support.remote import LINE


def what_was_shown_is_stored(pages):
    for page in pages:
        try:
            update = update_of(Match.objects.get(pk=page.match_id))
        except (BadRecord, ValueError):
            yield f"{page.match_id}: its log cannot be read"
            continue
        truth = frame_of(update, update.match.seats_of(page.user_id))
        stored = {(int(line[1]), line[0]) for line in LINE.finditer(truth["log"])}
        if lost := page.shown() - stored:
            yield f"{page.match_id}: a client was shown action {min(lost)[0] - 1}, which is not in the log"
        if page.shown() != stored or page.parts != truth["parts"]:
            yield f"{page.match_id}: a client did not end on the true board"


def logs_replay_and_verify():
    for match in Match.objects.all():
        yield from (f"{match.pk}: {fault}" for fault in faults_in(match))


def nothing_is_stuck():
    yield from (f"{match.pk}: stuck" for match in Match.objects.filter(finished=None))


def ratings_were_applied_once():
    rated = Match.objects.filter(is_rated=True, finished__isnull=False)
    played = Counter(rated.values_list("seats__user", flat=True))
    if (
        played != Counter(dict(Rating.objects.values_list("user", "matches")))
        or RatingChange.objects.count() != played.total()
    ):
        yield "ratings were not applied exactly once"


def nobody_lost_time():
    """The clients answer at once, so the clock should never have had to."""
    yield from (
        f"{action.match_id}: the clock played action {action.number}"
        for action in Action.objects.filter(source="clock")
    )


def everything(pages):
    checks = [
        what_was_shown_is_stored(pages),
        logs_replay_and_verify(),
        nothing_is_stuck(),
        ratings_were_applied_once(),
        nobody_lost_time(),
    ]
    return [fault for check in checks for fault in check]
