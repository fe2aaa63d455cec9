import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.default_names import names_at
from games.pause_state import Pause
from games.rules import AnyRules, rules_for
from games.rules.actions import LEAVING, verb_of

# No 0, 1, i, l or o, so that an address can be read aloud.
TOKEN_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_token() -> str:
    """Returns a random id of 79 bits. Anyone who knows it can see an unlisted match, or accept a challenge."""
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(16))


@lru_cache(maxsize=512)
def stored_rules(game: str, edition: int, options: tuple[tuple[str, Any], ...]) -> AnyRules:
    return rules_for(game, dict(options), edition)


class Clock(models.IntegerChoices):
    """Seconds for a turn."""

    NONE = 0, _("No time limit")
    HALF_MINUTE = 30, _("30 seconds a turn")
    TWO_MINUTES = 120, _("2 minutes a turn")
    DAY = 86_400, _("1 day a turn")
    THREE_DAYS = 3 * 86_400, _("3 days a turn")
    WEEK = 7 * 86_400, _("7 days a turn")


MOST_MISSED = 2
"""How many turns in a row a short clock plays for an absent player. On the next, they time out or get a stand-in."""
AWAY = timedelta(days=14)
"""With no clock, a match can be claimed from someone who has not moved for this long."""
MOST_PAUSES = 3
"""That one seat may ask for in a match."""


class Terms(models.Model):
    """What the players of a match agree on before it starts."""

    game = models.CharField(max_length=20)
    edition = models.PositiveSmallIntegerField(default=1)
    options = models.JSONField(default=dict, blank=True)
    rules_name = models.CharField(
        max_length=60, blank=True, default="", db_default="", help_text="A family's name for these rules."
    )
    clock = models.PositiveIntegerField(choices=Clock, default=Clock.NONE)
    is_public = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> AnyRules:
        return stored_rules(self.game, self.edition, tuple(self.options.items()))

    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Audience(models.TextChoices):
    """Who may see a match. See games.access."""

    LINK = "link", "Anyone who has its address"
    ROOM = "room", "Its players, and the people of its room"
    SHARED = "shared", "Anyone who has its address, while a player shares it"


class Match(Terms):
    id = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    first = models.PositiveSmallIntegerField()
    start = models.JSONField(null=True, blank=True)
    given = models.PositiveIntegerField(default=0, help_text="Actions copied from another match, to play on.")
    is_practice = models.BooleanField(default=False)
    bars_stand_ins = models.BooleanField(default=False, db_default=False, help_text="As in a championship.")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.LINK, db_default=Audience.LINK)
    origin = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The match that is tried again."
    )
    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, db_index=True)
    later = models.JSONField(default=list, editable=False, help_text="New seeds. See games.services.restoring.")
    created = models.DateTimeField(default=timezone.now)

    # These follow from the log of actions, and are kept so that a move need not replay it.
    position = models.JSONField()
    version = models.PositiveIntegerField(default=0, help_text="The number of actions.")
    throws = models.PositiveIntegerField(default=0, help_text="How many of them drew from the latest seed.")
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=10, blank=True)

    revision = models.PositiveIntegerField(default=0, help_text="Rises with every visible change.")
    moved = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, blank=True)
    turn_began_at = models.PositiveIntegerField(default=0, help_text="The version at which this turn began.")
    hinted_turn = models.PositiveIntegerField(null=True, blank=True, help_text="The last turn with a hint, as above.")
    deadline = models.DateTimeField(null=True, blank=True, help_text="With no clock, when it can be claimed.")
    bot_due = models.DateTimeField(null=True, blank=True, help_text="When the computer should next act.")
    is_counted = models.BooleanField(default=False, help_text="Whether its throws are in the players' counts.")
    is_reminded = models.BooleanField(default=False)

    undos = models.PositiveIntegerField(default=0, db_default=0)
    undo_seat = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Whose move can be taken back now.")
    undone = models.CharField(max_length=40, blank=True, default="", db_default="", help_text="Until the next action.")
    last_turn = models.JSONField(null=True, blank=True, help_text="What an undo restores. See games.services.undoing.")
    pause = models.JSONField(null=True, blank=True, help_text="The fields of a Pause.")
    pause_ends = models.DateTimeField(null=True, blank=True, help_text="When its present state ends by itself.")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["finished"], condition=Q(is_counted=False, finished__isnull=False), name="to_count"),
            models.Index(fields=["bot_due"], condition=Q(bot_due__isnull=False), name="bots_to_move"),
            models.Index(fields=["deadline"], condition=Q(clock__gt=0, deadline__isnull=False), name="running_clocks"),
            models.Index(fields=["pause_ends"], condition=Q(pause_ends__isnull=False), name="pauses_to_end"),
            models.Index(fields=["created"], condition=Q(is_public=True, finished=None), name="matches_to_watch"),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def stamp(self) -> int:
        """Rises by one with each action and each undo. Unlike `version`, it never has the same value twice."""
        return self.version + 2 * self.undos

    @property
    def current_pause(self) -> Pause | None:
        return Pause.load(self.pause)

    @property
    def is_paused(self) -> bool:
        return bool((pause := self.current_pause) and pause.stops_play)

    @property
    def is_from_a_room(self) -> bool:
        return self.audience != Audience.LINK

    @property
    def winners(self) -> tuple[int, ...]:
        return self.rules.winners(self.rules.load(self.position))

    @property
    def latest_seed(self) -> str:
        return str(self.later[-1]["seed"]) if self.later else self.seed

    @property
    def later_commitment(self) -> str:
        """The commitment to the latest seed, or "" if the match still has its first seed."""
        return str(self.later[-1]["commitment"]) if self.later else ""

    def threw_before_restore(self, seat: int) -> bool:
        return any(period["salts_before"][seat] is not None for period in self.later)

    @property
    def time_allowed(self) -> timedelta:
        return timedelta(seconds=self.clock) or AWAY

    @property
    def can_be_claimed(self) -> bool:
        return not self.clock and self.deadline is not None and self.deadline <= timezone.now()


class Result(models.TextChoices):
    PLAYING = "playing", _("Playing")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    DRAWN = "drawn", _("Drawn")
    CALLED_OFF = "called_off", _("Cancelled")
    SHARED = "shared", _("One device")
    PRACTICE = "practice", _("Practice")
    EXTRA = "extra", _("Another seat of the same user")


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150, blank=True, help_text="Empty where the site gives a default name.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", null=True, blank=True, db_index=False
    )
    is_guest = models.BooleanField(default=False)
    bot = models.CharField(max_length=10, blank=True, help_text="The level, if the computer plays this seat.")
    has_stand_in = models.BooleanField(default=False, help_text="Whether the computer plays for its user just now.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="Turns in a row that the clock has played.")
    pauses = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="How many it has asked for.")
    salt = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001  Null until its first throw.

    # Copied from the match, so that a player's lists and totals are read from one index.
    game = models.CharField(max_length=20)
    result = models.CharField(max_length=10, choices=Result, default=Result.PLAYING)
    finished = models.DateTimeField(null=True, blank=True)
    rival = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        related_name="+",
        null=True,
        blank=True,
        help_text="In a match for two.",
    )

    # Not columns. `games.sql.seats_with_preferences` reads them from the user.
    phone_id: int | None
    language: str | None

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number")]
        indexes = [
            models.Index(fields=["user", "result", "game"]),
            models.Index(fields=["user", "-finished", "result"]),
            models.Index(fields=["user", "rival", "result"]),
            # Without it, SQLite asks "is this user in this match?" by reading all of the user's seats.
            models.Index(fields=["user", "match", "number"]),
        ]

    def __str__(self) -> str:
        return f"{self.shown_name}, seat {self.number}"

    @property
    def shown_name(self) -> str:
        """The stored name, or else the default name in the active language."""
        return self.name or names_of(self.match.seats.all())[self.number]

    @property
    def label(self) -> str:
        """The name for lists, with a mark if the seat is a bot's."""
        return gettext("%(name)s [computer]") % {"name": self.shown_name} if self.bot else self.shown_name


def names_of(table: Iterable[Seat]) -> tuple[str, ...]:
    """Returns the names to show. `table` must hold all the seats of one match."""
    seats = list(table)
    return names_at(seats[0].game, [(seat.name, seat.bot, seat.is_guest) for seat in seats]) if seats else ()


class Source(models.TextChoices):
    """What chose an action."""

    PLAYER = "player"
    PREFERENCE = "preference"
    CLOCK = "clock"
    BOT = "bot"
    STAND_IN = "stand_in"
    HINTED = "hinted"


class Action(models.Model):
    """One entry of a match's log. None is ever changed, and only an undo removes one."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=40)
    source = models.CharField(max_length=10, choices=Source, default=Source.PLAYER)
    position = models.JSONField(null=True, blank=True, help_text="A cache, after some actions. See games.checkpoints.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_action_a_number")]

    def __str__(self) -> str:
        return self.text

    def can_be_undone_in(self, match: Match) -> bool:
        """For the last action of an unfinished match. It must be a move that a person made, with the present dice."""
        is_a_move = verb_of(self.text) not in (match.rules.chance, *LEAVING, "abort")
        is_own = self.source in (Source.PLAYER, Source.PREFERENCE, Source.HINTED)
        return is_a_move and is_own and self.number >= max([match.given, *(each["from"] for each in match.later)])


class Message(models.Model):
    LONGEST = 200

    match = models.ForeignKey(Match, models.CASCADE, related_name="messages")
    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="+", help_text="Null for the reaction of someone who watches."
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who had the seat at the time.",
    )
    text = models.CharField(max_length=LONGEST)
    created = models.DateTimeField(default=timezone.now)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None and self.seat:
            self.author_id = self.author_id or self.seat.user_id
        super().save(*args, **kwargs)


class Uptime(models.Model):
    """When a server was last running. There is one row, which the servers keep up to date."""

    seen = models.DateTimeField()
    due = models.DateTimeField(help_text="When the next note is promised.")
