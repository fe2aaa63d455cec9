from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models

from .rooms import Resident, Room


class Evening(models.Model):
    """A time at which a room's people agree to play, once or every week."""

    MOST = 5
    """In one room."""
    REMINDER_BEFORE = timedelta(hours=1)
    LASTS = timedelta(hours=3)
    """After this, a weekly evening moves on to its next date, and any other is deleted."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="evenings")
    proposer = models.ForeignKey(Resident, models.CASCADE, related_name="+")
    first_day = models.DateField()
    time = models.TimeField()
    zone = models.CharField(max_length=64, help_text="Of `first_day` and `time`.")
    is_weekly = models.BooleanField(default=False)
    starts = models.DateTimeField(db_index=True, help_text="The next time, or the one that is under way.")
    is_reminded = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts", "pk"]

    def local_start(self, weeks_later: int = 0) -> datetime:
        """The clock shows the same time in every week, also after a change to or from summer time."""
        return datetime.combine(self.first_day + timedelta(weeks=weeks_later), self.time, ZoneInfo(self.zone))

    def first_start_after(self, moment: datetime) -> datetime:
        weeks = max((moment - self.local_start()).days // 7 - 1, 0)
        while (start := self.local_start(weeks).astimezone(UTC)) <= moment:
            weeks += 1
        return start


class Answer(models.Model):
    """Whether someone is coming. Each week of a weekly evening begins with no answers."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="answers", db_index=False)
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="answers")
    is_coming = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["evening", "resident"], name="one_answer_each")]
