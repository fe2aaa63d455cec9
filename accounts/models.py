from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from . import names

NAME_TAKEN = _("Someone already has that name. Please choose another.")


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        return self.filter(name_key=names.key_of(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class Speed(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")
    INSTANT = "instant", _("No animation")


class User(AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=150,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    auto_move = models.BooleanField(_("play forced moves for me"), default=True)
    auto_throw = models.BooleanField(_("throw or roll for me"), default=False)
    speed = models.CharField(_("animation speed"), max_length=10, choices=Speed, default=Speed.NORMAL)
    sound = models.BooleanField(_("sound"), default=True)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.key_of(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def clean(self) -> None:
        super().clean()
        if self.username and User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(NAME_TAKEN)

    @property
    def name(self) -> str:
        """What other players see."""
        return self.username
