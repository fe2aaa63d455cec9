from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import lifecycle
from .models import Kind, Report, User
from .signals import renamed


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    list_display = ["name", "kind", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "nickname", "email"]
    actions = ["suspend", "reinstate", "erase"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["username"] if obj and not obj.is_member else []

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            renamed.send(User, user=obj, old_name=form.initial["username"])
        if change and "is_active" in form.changed_data and not obj.is_active:
            lifecycle.suspend(obj)

    @admin.action(description="Suspend the selected users", permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(pk=request.user.pk or 0):
            lifecycle.suspend(user)

    @admin.action(description="Lift the selected users’ suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        users.exclude(kind=Kind.DELETED).update(is_active=True)

    @admin.action(description="Delete the selected accounts, if suspended", permissions=["change"])
    def erase(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=False):
            lifecycle.delete(user)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["created", "reported", "reporter", "text", "is_handled"]
    list_filter = ["is_handled"]
    ordering = ["is_handled", "-created"]
    readonly_fields = ["created", "reported", "reporter", "text", "said"]
    actions = ["suspend"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Suspend the reported players", permissions=["change"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports.exclude(reported=request.user.pk):
            lifecycle.suspend(report.reported)
        reports.update(is_handled=True)
