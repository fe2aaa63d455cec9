"""After a restore, matches go on with new dice: their seeds may have been published since the backup."""

from django.db import transaction

from games.models import Match, Seat
from games.records import dice
from games.sql import update_rows


@transaction.atomic
def renew_dice() -> int:
    """Gives each unfinished match a new seed, and returns the number of matches.

    Seats store only their latest salts, so each new period stores the salts of the period before it.
    """
    matches = list(Match.objects.filter(finished=None).prefetch_related("seats"))
    for match in matches:
        seed, salts = dice.new_seed(), [seat.salt for seat in match.seats.all()]
        period = {"from": match.version, "commitment": dice.commitment_to(seed), "seed": seed, "salts_before": salts}
        match.later, match.throws, match.revision = [*match.later, period], 0, match.revision + 1
    update_rows((match, ["later", "throws", "revision"]) for match in matches)
    # The new dice begin at the present length of the log, so it must not get shorter.
    Match.objects.filter(finished=None).update(undo_seat=None)
    Seat.objects.filter(match__finished=None).update(salt=None)
    return len(matches)
