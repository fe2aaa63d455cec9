from django.contrib import admin

from games.admin import ReadOnly

from .models import Challenge, ChallengeSeat, Resident, Room


class ChallengeSeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = ChallengeSeat


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["token", "game", "host", "state", "created"]
    list_filter = ["state", "game"]
    search_fields = ["token", "host__username"]
    ordering = ["-created"]
    inlines = [ChallengeSeatInline]
    has_add_permission = ReadOnly.has_add_permission
    has_change_permission = ReadOnly.has_change_permission


class ResidentInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Resident
    fields = ["name", "user", "is_in", "joined"]


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """It does not show a room's link, video call or chat, which are private."""

    list_display = ["name", "keeper", "created"]
    search_fields = ["name", "keeper__username"]
    fields = ["name", "is_closed", "keeper"]
    readonly_fields = ["keeper"]
    inlines = [ResidentInline]
    has_add_permission = ReadOnly.has_add_permission
