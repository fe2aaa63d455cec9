from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Clock, Match, Terms

from .rooms import Resident, Room


class Championship(Terms):
    FEWEST, MOST = 3, 16
    LONGEST_WAIT = timedelta(days=7)

    class System(models.TextChoices):
        ROUND_ROBIN = "round_robin", _("Everyone plays everyone")
        KNOCKOUT = "knockout", _("Knockout: the loser is out")

    class Wait(models.IntegerChoices):
        """How long two players have to say that they are ready, in seconds. See `progress.wait_for`."""

        EVENING = 900, _("15 minutes, to play in one evening")
        DAY = 86_400, _("1 day")
        THREE_DAYS = 3 * 86_400, _("3 days, to play over some weeks")
        WEEK = 7 * 86_400, _("7 days")

    room = models.ForeignKey(Room, models.CASCADE, related_name="championships")
    name = models.CharField(max_length=60, blank=True)
    system = models.CharField(max_length=12, choices=System)
    wait = models.PositiveIntegerField(choices=Wait, default=Wait.WEEK)
    created = models.DateTimeField(default=timezone.now)
    began = models.DateTimeField(null=True, blank=True)
    finished = models.DateTimeField(null=True, blank=True)
    winner = models.ForeignKey(Resident, models.SET_NULL, null=True, blank=True, related_name="titles")
    due = models.DateTimeField(null=True, blank=True, db_index=True, help_text="When the worker next looks at it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room"], condition=Q(finished=None), name="one_at_a_time")]

    def __str__(self) -> str:
        return self.name or str(_("Championship"))

    def get_absolute_url(self) -> str:
        return reverse("championship", args=[self.room.token, self.pk])

    @property
    def is_knockout(self) -> bool:
        return self.system == self.System.KNOCKOUT

    @property
    def needs_readiness(self) -> bool:
        return 0 < self.clock < Clock.DAY


class Entry(models.Model):
    championship = models.ForeignKey(Championship, models.CASCADE, related_name="entries", db_index=False)
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="entries")
    lot = models.PositiveSmallIntegerField(default=0, help_text="Its place in the draw.")
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["lot", "pk"]
        constraints = [models.UniqueConstraint(fields=["championship", "resident"], name="one_entry_each")]

    def __str__(self) -> str:
        """When two places are merged, a championship that both have finished stays as it was played."""
        is_second = self.resident.current != self.resident
        return (_("%(name)s (second entry)") if is_second else "%(name)s") % {"name": self.resident}


class Pairing(models.Model):
    """Two entries that play each other in one round. A knockout fills in later rounds as earlier ones are decided."""

    class State(models.TextChoices):
        LATER = "later"
        CALLED = "called"
        PLAYING = "playing"
        PLAYED = "played"
        WALKOVER = "walkover"
        BYE = "bye"

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.LATER)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, help_text="The latest, if replayed.")
    winner = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    ready = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    ready_since = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="For being ready.")
    both_came = models.BooleanField(default=False, help_text="Each was ready, but not at the same time.")

    class Meta:
        ordering = ["round", "slot"]
        constraints = [models.UniqueConstraint(fields=["championship", "round", "slot"], name="one_pairing_a_slot")]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"

    @property
    def sides(self) -> list[Entry]:
        return [entry for entry in (self.first, self.second) if entry]

    @property
    def is_decided(self) -> bool:
        return self.state in (self.State.PLAYED, self.State.WALKOVER, self.State.BYE)
