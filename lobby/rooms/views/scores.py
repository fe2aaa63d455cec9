"""The score book and the championships."""

from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import back, posted
from games.forms import whole_number
from games.models import Clock
from lobby.challenges.services import NotPossible
from lobby.models import Championship, Resident
from lobby.rooms import scorebook
from lobby.rooms.championships import services as championships
from lobby.rooms.championships.progress import Field
from lobby.rooms.forms import ChampionshipForm
from lobby.views.joining import explain

from .join import any_form, asked, inside, not_understood


@require_safe
@inside
def scores(request: HttpRequest, me: Resident) -> HttpResponse:
    room, month = me.room, scorebook.start_of_month()
    context = {
        "room": room,
        "me": me,
        "month": month,
        "this_month": scorebook.tally(room, month),
        "all_time": scorebook.tally(room),
        "duels": scorebook.head_to_head(me),
        "streak": scorebook.longest_streak(room),
        "killer": scorebook.most_kills(room),
        "quickest": scorebook.quickest_wins(room),
        "titles": room.championships.filter(finished__isnull=False).select_related("winner").order_by("-pk"),
    }
    return render(request, "rooms/scores.html", context)


@any_form
@inside
def new_championship(request: HttpRequest, me: Resident) -> HttpResponse:
    if not me.is_keeper:
        raise NotPossible(_("Only the keeper of the room can do that."))
    form = ChampionshipForm(me.room, posted(request), clock=Clock.TWO_MINUTES)
    if form.is_valid():
        return redirect(championships.announce(me, **form.terms()))
    return render(request, "rooms/championships/new.html", {"room": me.room, "form": form})


@any_form
@inside
def championship_page(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    championship = me.room.championships.select_related("winner").filter(pk=pk).first()
    if championship is None:
        raise NotPossible(_("That championship was called off."))
    if request.method == "POST":
        try:
            return _act(request, me, championship)
        except NotPossible as error:
            explain(request, error)
            return redirect(championship)
    field = Field(championship)
    context = {
        "room": me.room,
        "me": me,
        "championship": championship,
        "entries": field.entries,
        "own": next((entry for entry in field.entries if entry.resident == me), None),
        "standings": field.standings() if championship.began and not championship.is_knockout else (),
        "rounds": [list(pairings) for _number, pairings in groupby(field.pairings, lambda pairing: pairing.round)],
    }
    return render(request, "rooms/championships/championship.html", context)


def _act(request: HttpRequest, me: Resident, championship: Championship) -> HttpResponse:
    match asked(request):
        case "enter":
            championships.enter(me, championship.pk)
        case "withdraw":
            who = whole_number(request.POST.get("person")) or me.pk
            championships.withdraw(me, championship.pk, get_object_or_404(me.room.residents, pk=who))
        case "begin":
            championships.begin(me, championship.pk)
        case "ready":
            pairing = championships.be_ready(me, championship.pk)
            if pairing.match and pairing.state == pairing.State.PLAYING:
                return redirect(pairing.match)
        case "call off":
            championships.call_off(me, championship.pk)
            messages.info(request, _("That championship was called off."))
            return redirect(me.room)
        case _:
            raise not_understood()
    return redirect(back(request, championship.get_absolute_url()))
