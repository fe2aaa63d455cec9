from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.db.models import Exists, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from . import names
from .names import lookalikes

NAME_TAKEN = _("Someone already has that name. Please choose another.")
NAME_ALIKE = _("That looks too much like a name that someone already has. Please choose another.")
SUSPENDED = _("This account is suspended. Please ask the person who runs this site.")
NAMES_LOCK = 0x7417_0002
"""The key of a PostgreSQL advisory lock. No index can refuse a name for looking like another."""


class Kind(models.TextChoices):
    MEMBER = "member"
    GUEST = "guest"
    DELETED = "deleted"


class UserManager(DjangoUserManager["User"]):
    def members(self) -> "models.QuerySet[User]":
        return self.filter(kind=Kind.MEMBER, is_active=True)

    def on_phone(self, phone_id: int | None) -> "models.QuerySet[User]":
        """Filters to an account and the people who were added to it. See `accounts.shared_phones`."""
        return self.filter(Q(pk=phone_id or 0) | Q(added_by=phone_id or 0)).order_by("pk")

    def named(self, name: str) -> "models.QuerySet[User]":
        """Filters to the one user with this name, in any letter case or encoding."""
        twin = Q(name_key=names.twin_key_of(name))
        return self.filter(twin | Q(~Exists(self.filter(twin)), name_key=names.key_of(name)))

    def check_free(self, name: str, user_id: int | None = None) -> None:
        """Raise ValidationError unless this user, or a new one, may take the name. Anyone may keep their own.

        Inside a transaction, the answer holds until that ends. On SQLite the transaction is itself the lock.
        """
        if connection.vendor == "postgresql" and connection.in_atomic_block:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [NAMES_LOCK])
        if holder := self.named(name).first():
            if holder.pk != user_id:
                raise ValidationError(NAME_TAKEN)
            if holder.username == name:
                return
        looks = lookalikes.looks_of(name)
        if self.filter(Q(look__in=looks) | Q(look_as_typed__in=looks)).exclude(pk=user_id or 0).exists():
            raise ValidationError(NAME_ALIKE)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class Speed(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")
    INSTANT = "instant", _("No animation")


PACES: dict[str, float] = {Speed.SLOW: 1.7, Speed.NORMAL: 1, Speed.FAST: 0.5, Speed.INSTANT: 0}
"""What the length of an animation, and of a bot's pause for it, is multiplied by."""


class User(AbstractUser):
    PREFERENCES = (
        "auto_move",
        "auto_earned",
        "auto_throw",
        "speed",
        "sound",
        "read_aloud",
        "show_numbers",
        "time_zone",
        "language",
    )

    username = models.CharField(
        _("name"),
        max_length=150,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    look = models.TextField(db_index=True, editable=False, default="")
    look_as_typed = models.TextField(db_index=True, editable=False, default="")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    nickname = models.CharField(
        max_length=names.LONGEST, blank=True, help_text="What a guest is called, if they have said."
    )
    added_by = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        related_name="added_people",
        help_text="The account on whose phone this guest plays. See accounts.shared_phones.",
    )
    notify_by_email = models.BooleanField(default=False)
    refuses_email = models.BooleanField(
        default=False, db_default=False, help_text="They turned email off, so it does not replace push that fails."
    )
    notify_by_push = models.BooleanField(default=False)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    browser_time_zone = models.CharField(max_length=64, default="", db_default="", editable=False)
    language = models.CharField(max_length=10, blank=True, default="", db_default="", help_text="If they chose one.")
    browser_language = models.CharField(max_length=10, default="en", db_default="en", editable=False)
    auto_move = models.BooleanField(_("move for me when there is only one choice"), default=True)
    auto_earned = models.BooleanField(_("throw again for me when I get an extra throw"), default=True)
    auto_throw = models.BooleanField(_("throw for me"), default=False)
    speed = models.CharField(_("animation speed"), max_length=10, choices=Speed, default=Speed.NORMAL)
    sound = models.BooleanField(_("sound"), default=True)
    # Translators: A tick box in Settings. It makes the device speak what happens in a match or a lesson.
    read_aloud = models.BooleanField(_("read matches and lessons aloud"), default=False, db_default=False)
    show_numbers = models.BooleanField(_("show numbers on the boxes in Barakatta and Ashta Chamma"), default=False)
    is_being_deleted = models.BooleanField(default=False, editable=False, db_index=True)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return f"{self.name} (guest)" if self.is_guest else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.name_key != names.twin_key_of(self.username):
            self.name_key = names.key_of(self.username)
        self.look, self.look_as_typed = lookalikes.looks_of(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key", "look", "look_as_typed"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def clean(self) -> None:
        super().clean()
        if self.username:
            User.objects.check_free(self.username, self.pk)

    @property
    def name(self) -> str:
        """What other players see."""
        if self.kind == Kind.DELETED:
            return str(_("Deleted player"))
        return self.username if self.is_member else self.nickname or str(_("Guest"))

    @property
    def reads(self) -> str:
        """The language code for email and push to this user."""
        return self.language or self.browser_language

    @property
    def zone(self) -> str:
        """The name of this person's time zone, or "" if it is not known."""
        return self.time_zone or self.account.time_zone or self.account.browser_time_zone

    @property
    def account(self) -> "User":
        """The user as whom this person's phone is logged in."""
        return self.added_by or self

    @property
    def phone_id(self) -> int:
        """The id of `account`. It is the same for all the people of one phone."""
        return self.added_by_id or self.pk

    @cached_property
    def phone_people(self) -> list["User"]:
        """Everyone who plays on this person's phone, the account first."""
        return [self.account, *self.account.added_people.filter(is_active=True).order_by("pk")]

    @property
    def is_member(self) -> bool:
        return self.kind == Kind.MEMBER

    @property
    def is_suspended(self) -> bool:
        return not self.is_active and self.kind != Kind.DELETED

    @property
    def is_guest(self) -> bool:
        return self.kind == Kind.GUEST


class Friendship(models.Model):
    asker = models.ForeignKey(User, models.CASCADE, related_name="+")
    asked = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["asker", "asked"], name="one_request_a_pair")]


class Shun(models.Model):
    """A mute or a block.

    A mute hides the other's chat. A block also stops challenges and friend requests, both ways.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_block = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other", "is_block"], name="one_shun_of_a_kind")]


class Report(models.Model):
    """A player's complaint about another, for the admin."""

    reporter = models.ForeignKey(User, models.CASCADE, related_name="+")
    reported = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.TextField()
    said = models.TextField(blank=True, help_text="The last things that the reported player wrote to the reporter.")
    created = models.DateTimeField(default=timezone.now)
    is_handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Receipt(models.Model):
    """The answer to a form, kept in case the form is sent again. See `accounts.idempotency`."""

    key = models.CharField(primary_key=True, max_length=64)
    answer = models.TextField(blank=True, help_text="Encrypted, and empty until the first request is answered.")
    created = models.DateTimeField(default=timezone.now, db_index=True)
