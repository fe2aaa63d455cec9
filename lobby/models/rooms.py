from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Match, Message, Result, Terms, new_token
from games.models.handover import BaseHandover, BaseRequest


class Room(Terms):
    """A family's room. The fields of `Terms` are its usual game."""

    MOST_PEOPLE, MOST_MATCHES, MOST_MESSAGES = 100, 50, 500
    """In one room. The matches are those under way, and older messages are dropped."""
    MOST_OWNED, MOST_JOINED = 10, 50
    """The most rooms that one person may own, and may be in."""

    token = models.CharField(max_length=16, unique=True, default=new_token, editable=False)
    name = models.CharField(_("Name of the room"), max_length=60)
    keeper = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="rooms")
    is_closed = models.BooleanField(default=False)
    call_url = models.CharField(max_length=500, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every visible change but a move.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.token])

    @property
    def admits(self) -> bool:
        return not self.is_closed and self.keeper is not None and self.keeper.is_active

    @property
    def active_residents(self) -> "models.QuerySet[Resident]":
        """Those who have not left, and are not suspended."""
        return self.residents.filter(is_in=True, user__is_active=True)


class OldLink(models.Model):
    token = models.CharField(primary_key=True, max_length=16)
    room = models.ForeignKey(Room, models.CASCADE, related_name="old_links")

    def __str__(self) -> str:
        return f"Old link to {self.room}"


class Resident(models.Model):
    """A person's place in a room. Scores and titles belong to it, so it stays when they leave or change phones."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="residents")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="residences")
    name = models.CharField(max_length=150, blank=True, help_text="Unlike any other here. Empty if erased or merged.")
    is_in = models.BooleanField(default=True)
    joined = models.DateTimeField(default=timezone.now)
    handed_over = models.DateTimeField(null=True, blank=True, help_text="Chat from before then is not shown.")

    needs_password = False
    """Not a column. A view sets it on a shared phone, so that `locked_room_for` refuses what only the keeper may do."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "room"], condition=Q(is_in=True), name="in_a_room_once")]

    def __str__(self) -> str:
        return self.name or self.current.name or gettext("Deleted player")

    @property
    def current(self) -> "Resident":
        """This place, or the one that it has been merged into."""
        merge = None if self.name else Merge.objects.filter(source=self).select_related("into").first()
        return merge.into.current if merge else self

    @property
    def is_keeper(self) -> bool:
        return self.room.keeper_id == self.user_id

    @property
    def colour(self) -> int:
        return self.pk % 4


class RoomMessage(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="messages")
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="messages")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="room_messages", help_text="Who had the place then."
    )
    text = models.CharField(max_length=Message.LONGEST)
    created = models.DateTimeField(default=timezone.now)


class RoomMatch(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_room")
    room = models.ForeignKey(Room, models.CASCADE, related_name="matches", db_index=False)
    championship = models.ForeignKey("Championship", models.SET_NULL, null=True, blank=True, related_name="matches")
    finished = models.DateTimeField(null=True, blank=True, help_text="Set once it is in the score book.")
    nudged_at = models.PositiveIntegerField(null=True, blank=True, help_text="The version at which that turn began.")

    class Meta:
        indexes = [
            models.Index(fields=["room", "finished"]),
            models.Index(fields=["match"], condition=Q(finished=None), name="to_score"),
        ]


class Score(models.Model):
    """One seat of a room's match, and the resident who has it. lobby.rooms.scoring fills in the result at the end."""

    played = models.ForeignKey(RoomMatch, models.CASCADE, related_name="scores")
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="scores")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(default=0, help_text="The same for two partners.")
    game = models.CharField(max_length=20)
    finished = models.DateTimeField(null=True, blank=True)
    result = models.CharField(max_length=10, choices=Result, default=Result.PLAYING)
    rank = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Only if the others played on.")
    kills = models.PositiveIntegerField(default=0)
    turns = models.PositiveIntegerField(null=True, blank=True, help_text="Only for a win on the board.")

    class Meta:
        ordering = ["number"]
        indexes = [
            # It has every column that the score book reads, so that the table itself is not read.
            models.Index(
                fields=["resident", "game", "result", "rank", "finished", "kills", "turns", "side", "played"],
                name="score_book",
            )
        ]


class PlaceRequest(BaseRequest):
    """A request for a place. It has only a name, so that the asker learns nothing of who is in the room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="place_requests")
    name = models.CharField(max_length=150, blank=True, help_text="Who they say that they are.")


class PlaceHandover(BaseHandover):
    resident = models.ForeignKey(Resident, models.CASCADE, related_name="handovers")
    giver = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="places_given")
    approver = models.ForeignKey(Resident, models.CASCADE, related_name="+")
    link = models.CharField(max_length=16, help_text="The room's, then. The giver is not shown a newer one.")
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Merge(models.Model):
    """Two places that turned out to be one person's. It lists what moved, so that it can be undone."""

    source = models.OneToOneField(Resident, models.CASCADE, related_name="merge")
    into = models.ForeignKey(Resident, models.CASCADE, related_name="merges")
    moved = models.JSONField(help_text="The ids of the rows, by the name of their relation to a resident.")
    was_in = models.BooleanField(help_text="Whether the source was in the room.")
    is_by_keeper = models.BooleanField(default=False)
    handover = models.ForeignKey(
        PlaceHandover, models.SET_NULL, null=True, blank=True, help_text="The latest of `into`. Undoing it undoes this."
    )
