from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Terms, new_token
from games.rules import AnyRules, options_of

from .rooms import Resident, Room


class FamilyRules(Terms):
    """House rules that a room or a member keeps under a name. A match gets a copy, so later changes do not reach it."""

    MOST = 10
    """For one room, or one member."""

    token = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="family_rules")
    author = models.ForeignKey(
        Resident, models.SET_NULL, null=True, blank=True, related_name="+", help_text="In a room."
    )
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="family_rules"
    )
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "family rules"

    def __str__(self) -> str:
        return self.rules_name

    def get_absolute_url(self) -> str:
        return reverse("family_rules", args=[self.token])

    @property
    def as_preset(self) -> str:
        """The value of the form field `<game>-preset` that chooses these rules."""
        return f"own-{self.token}"

    def are(self, rules: AnyRules) -> bool:
        """Whether these are the rules, in pairs or not."""
        own = options_of(self.rules)
        return rules.name == self.game and all(
            own[key] == value for key, value in options_of(rules).items() if key != "teams"
        )

    @classmethod
    def offered_to(cls, user: User | None, room: Room | None = None) -> list["FamilyRules"]:
        """Those of the room, or else of all the user's rooms, and then the user's own."""
        if user is None:
            return []
        rooms = Q(room=room) if room else Q(room__in=user.residences.filter(is_in=True).values("room"))
        found = cls.objects.filter(rooms | Q(owner=user.phone_id)).select_related("room")
        return list(found.order_by(F("room").asc(nulls_last=True), "-created"))
