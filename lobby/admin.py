from django.contrib import admin

from games.admin import LookOnly

from .models import Challenge, Place


class PlaceInline(LookOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Place


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["token", "game", "host", "state", "created"]
    list_filter = ["state", "game"]
    search_fields = ["token", "host__username"]
    ordering = ["-created"]
    inlines = [PlaceInline]
    has_add_permission = LookOnly.has_add_permission
    has_change_permission = LookOnly.has_change_permission
