"""`/host/links/`, where an admin makes a login link for someone who is locked out."""

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache

from accounts import login_links, names
from accounts.http import UserRequest, any_form
from accounts.models import User
from accounts.shared_phones import password_first
from games.parsing import whole_number
from lobby.links import sharing
from lobby.models import Resident


@translation.override("en")
@never_cache
@any_form
@login_required
@password_first
def links_page(request: UserRequest) -> HttpResponse:
    # A login link gives as much access as setting a password in the admin, so it needs the same permission.
    if not (request.user.is_staff and request.user.has_perm("accounts.change_user")):
        raise PermissionDenied
    if request.method != "POST":
        query = names.one_line(request.GET.get("q", "")[:100])
        return render(request, "host/links.html", {"query": query, "people": _people(query)})
    person = get_object_or_404(User, pk=whole_number(request.POST.get("person")), is_active=True)
    login_links.use_up(person)
    admin.site.get_model_admin(User).log_change(request, person, "Made a login link.")
    path = reverse("continue", args=[login_links.token_for(person, login_links.FROM_ADMIN)])
    days = login_links.LASTS[login_links.FROM_ADMIN].days
    return render(request, "host/link.html", {"person": person, "days": days, **sharing(request, path)})


def _people(query: str) -> QuerySet[User]:
    """Returns the users who match a name, with their rooms and match counts, which tell namesakes apart."""
    places = Resident.objects.filter(is_in=True).select_related("room")
    named = Q(nickname__icontains=query) | Q(kind="member", name_key__contains=names.key_of(query))
    people = User.objects.filter(named | Q(pk__in=places.filter(name__icontains=query).values("user")), is_active=True)
    people = people.annotate(matches=Count("seats__match", distinct=True))
    return people.prefetch_related(Prefetch("residences", places)).order_by("-matches", "pk")
