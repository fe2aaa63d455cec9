from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.i18n.formats import listed
from games.models import Clock, Match, Terms
from games.rules import in_pairs

from .evenings import Evening
from .rooms import Resident, Room


class Championship(Terms):
    FEWEST, MOST = 3, 16
    LONGEST_WAIT = timedelta(days=7)

    class System(models.TextChoices):
        ROUND_ROBIN = "round_robin", _("Everyone plays everyone")
        KNOCKOUT = "knockout", _("Knockout: the loser is out")
        HEATS = "heats", _("Groups of up to four, then a final. Only for Goose.")

    class Wait(models.IntegerChoices):
        """How long players have to say that they are ready, in seconds. See `progress.wait_for`."""

        EVENING = 900, _("15 minutes, to play in one evening")
        DAY = 86_400, _("1 day")
        THREE_DAYS = 3 * 86_400, _("3 days, to play over some weeks")
        WEEK = 7 * 86_400, _("7 days")

    room = models.ForeignKey(Room, models.CASCADE, related_name="championships")
    name = models.CharField(max_length=60, blank=True)
    system = models.CharField(max_length=12, choices=System)
    wait = models.PositiveIntegerField(choices=Wait, default=Wait.WEEK)
    evening = models.ForeignKey(Evening, models.SET_NULL, null=True, blank=True, help_text="It starts by itself then.")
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
        """Whether only the winner of a match goes on. That is so in heats too."""
        return self.system != self.System.ROUND_ROBIN

    @property
    def is_for_pairs(self) -> bool:
        return in_pairs(self.rules)

    @property
    def is_one_against_one(self) -> bool:
        return not self.is_for_pairs and self.system != self.System.HEATS

    @property
    def champions(self) -> list[Resident]:
        """The winner, and their partner if they had one."""
        pair = self.is_for_pairs and self.entries.filter(resident=self.winner, partner__isnull=False).first()
        return [each.resident for each in pair.members] if pair else [self.winner] if self.winner else []

    @property
    def needs_readiness(self) -> bool:
        return 0 < self.clock < Clock.DAY


class Entry(models.Model):
    """One person in a championship. Of a pair, the entry that has the `partner` stands for both in the draw."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="entries", db_index=False)
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="entries")
    partner = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="lead")
    lot = models.PositiveSmallIntegerField(default=0, help_text="Its place in the draw.")
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["lot", "pk"]
        constraints = [models.UniqueConstraint(fields=["championship", "resident"], name="one_entry_each")]

    def __str__(self) -> str:
        return listed(member.person for member in self.members)

    @property
    def members(self) -> list["Entry"]:
        return [self, self.partner] if self.partner else [self]

    @property
    def person(self) -> str:
        """The name, without the partner's.

        When two places are merged, a championship that both have finished stays as it was played.
        """
        is_second = self.resident.current != self.resident
        return (_("%(name)s (second entry)") if is_second else "%(name)s") % {"name": self.resident}


class Pairing(models.Model):
    """The entries that play each other in one round: two, or up to four in heats.

    A knockout fills in later rounds as earlier ones are decided.
    """

    SIDES = ("first", "second", "third", "fourth")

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
    third = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    fourth = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.LATER)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, help_text="The latest, if replayed.")
    winner = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    called = models.DateTimeField(null=True, blank=True, help_text="When its players were asked if they are ready.")
    deadline = models.DateTimeField(null=True, blank=True, help_text="For being ready.")
    came = models.JSONField(
        default=dict, help_text="By entry id, the timestamp of being ready. It is null if they must say so again."
    )
    absent = models.JSONField(default=list, help_text="The ids of the entries without whom a heat goes on.")

    class Meta:
        ordering = ["round", "slot"]
        constraints = [models.UniqueConstraint(fields=["championship", "round", "slot"], name="one_pairing_a_slot")]

    @property
    def sides(self) -> list[Entry]:
        return [entry for name in self.SIDES if (entry := getattr(self, name))]

    @property
    def remaining(self) -> list[Entry]:
        return [side for side in self.sides if side.pk not in self.absent]

    @property
    def players(self) -> list[Entry]:
        """An entry for each seat of the match, in order. Partners sit opposite each other."""
        return [*self.remaining, *(side.partner for side in self.remaining if side.partner)]

    @property
    def awaited(self) -> list[Entry]:
        """The players who have yet to say that they are ready."""
        return [entry for entry in self.players if not self.came.get(str(entry.pk))]

    @property
    def present(self) -> list[Entry]:
        """The sides whose players have all been ready at some time since the call."""
        return [side for side in self.remaining if all(str(member.pk) in self.came for member in side.members)]

    @property
    def ready(self) -> list[Entry]:
        return [side for side in self.remaining if set(side.members).isdisjoint(self.awaited)]

    def call_for(self, own: Entry) -> str:
        """What one of the players is told while the match waits for everyone to be ready."""
        awaited = self.awaited
        if own not in awaited and len(awaited) == 1:
            return gettext("You are ready. The match starts when %(name)s is ready too.") % {"name": awaited[0].person}
        if own not in awaited:
            names = listed(entry.person for entry in awaited)
            return gettext("You are ready. These people are not ready yet: %(names)s.") % {"names": names}
        names = listed(side for side in self.remaining if own not in side.members)
        if len(self.players) == 2 and len(awaited) == 1:
            return gettext("%(name)s is ready for your championship match. Are you?") % {"name": names}
        return gettext("Your championship match with %(name)s is next. Are you ready?") % {"name": names}

    @property
    def is_decided(self) -> bool:
        return self.state in (self.State.PLAYED, self.State.WALKOVER, self.State.BYE)
