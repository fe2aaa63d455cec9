"""Matches can be looked at, but not changed. Fields are listed by name, so that the seed is not shown."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Action, Match, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["number", "name", "user", "result"]


class ActionInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Action
    fields = ["number", "seat", "text", "source", "created"]
    classes = ["collapse"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["id", "game", "players", "version", "reason", "created", "finished"]
    list_filter = ["game", "reason"]
    search_fields = ["id", "seats__name"]
    ordering = ["-created"]
    fields = [
        "id",
        "game",
        "options",
        "is_public",
        "commitment",
        "position",
        "winner",
        "reason",
        "created",
        "finished",
    ]
    inlines = [SeatInline, ActionInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def players(self, match: Match) -> str:
        return ", ".join(seat.shown_name for seat in match.seats.all())

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # ?seed__startswith= would give the seed away, digit by digit.
        return "seed" not in lookup and "later" not in lookup and super().lookup_allowed(lookup, value, request)
