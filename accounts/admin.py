from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from . import lifecycle
from .models import Kind, Report, User
from .signals import renamed

CARRIED = ("action", "select_across", "index", ACTION_CHECKBOX_NAME)
"""What the page that asks must send again."""


class AccountAction(NamedTuple):
    """Something that an admin does to accounts."""

    carry_out: Callable[[User], None]
    applies_to: Callable[[User], bool]
    question: Any
    effect: Any
    done: Any
    passed_over: Any
    logged: str


SUSPEND = AccountAction(
    lifecycle.suspend,
    lambda user: user.is_active,
    _("Suspend these players?"),
    _("They are logged out, and their open challenges close. Their opponents are told, and may claim their matches."),
    _("Suspended: %(names)s."),
    _("Left alone, because they are you, or are already suspended or deleted: %(names)s."),
    "Suspended.",
)
REINSTATE = AccountAction(
    lifecycle.reinstate,
    lambda user: user.is_suspended,
    _("Lift these players’ suspension?"),
    _("They can log in and play again."),
    _("No longer suspended: %(names)s."),
    _("Left alone, because they are not suspended: %(names)s."),
    "Lifted the suspension.",
)
ERASE = AccountAction(
    lifecycle.delete,
    lambda user: user.is_suspended,
    _("Delete these accounts?"),
    _("Their names, chat and friends go for good, and their unfinished matches are resigned. This cannot be undone."),
    _("Deleted: %(names)s."),
    _("Left alone, because only a suspended account can be deleted: %(names)s."),
    "Deleted the account.",
)


def _confirm_and_apply(
    measure: AccountAction, site: Any, request: HttpRequest, selected: Iterable[User]
) -> HttpResponse | None:
    """Returns the confirmation page, or applies the action and returns None."""
    people = list(dict.fromkeys(selected))
    users = [user for user in people if measure.applies_to(user) and user != request.user]
    if users and "confirmed" not in request.POST:
        context = {
            **site.admin_site.each_context(request),
            "title": measure.question,
            "effect": measure.effect,
            "users": users,
            "fields": [(name, value) for name in CARRIED for value in request.POST.getlist(name)],
        }
        return TemplateResponse(request, "admin/confirm_measure.html", context)
    others = [user for user in people if user not in users]
    for group, text, level in (users, measure.done, messages.SUCCESS), (others, measure.passed_over, messages.WARNING):
        if group:
            site.message_user(request, text % {"names": ", ".join(map(str, group))}, level)
    for user in users:
        measure.carry_out(user)
        # Read again, so that the entry for a deleted account does not keep its name.
        site.log_change(request, User.objects.get(pk=user.pk), measure.logged)
    return None


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    list_display = ["name", "kind", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "nickname", "email"]
    actions = ["suspend", "reinstate", "erase"]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        """Only a member has a name to log in by, and a password."""
        if obj and not obj.is_member:
            return [(None, {"fields": ["name", "kind", "is_active", "date_joined", "last_login"]})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj is None or obj.is_member:
            return []
        return ["username", "name", "kind", "date_joined", "last_login", *["is_active"] * (obj.kind == Kind.DELETED)]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            renamed.send(User, user=obj, old_name=form.initial["username"])
        if change and "is_active" in form.changed_data:
            (REINSTATE if obj.is_active else SUSPEND).carry_out(obj)

    @admin.action(description=_("Suspend the selected users"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return _confirm_and_apply(SUSPEND, self, request, users)

    @admin.action(description=_("Lift the selected users’ suspension"), permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return _confirm_and_apply(REINSTATE, self, request, users)

    @admin.action(description=_("Delete the selected accounts, if suspended"), permissions=["change"])
    def erase(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return _confirm_and_apply(ERASE, self, request, users)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["created", "reported", "reporter", "text", "is_handled"]
    list_filter = ["is_handled"]
    ordering = ["is_handled", "-created"]
    readonly_fields = ["created", "reported", "reporter", "text", "said"]
    actions = ["suspend"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Suspend the reported players"), permissions=["change"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        question = _confirm_and_apply(SUSPEND, self, request, [report.reported for report in reports])
        if question is None:
            reports.update(is_handled=True)
        return question
