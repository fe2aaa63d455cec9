"""The pages of a championship."""

from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.exceptions import NotPossible
from accounts.http import next_path, post_data, show_refusal
from games.forms import whole_number
from games.models import Clock
from lobby.models import Championship, Resident
from lobby.rooms.championships import services as championships
from lobby.rooms.championships.forms import ChampionshipForm
from lobby.rooms.championships.progress import Bracket
from lobby.rooms.views.access import any_form, not_understood, requested_action, residents_only


@any_form
@residents_only
def new_championship(request: HttpRequest, me: Resident) -> HttpResponse:
    if not me.is_keeper:
        raise NotPossible(_("Only the owner of the room can do that."))
    form = ChampionshipForm(me.room, post_data(request), clock=Clock.TWO_MINUTES, wait=Championship.Wait.WEEK)
    if form.is_valid():
        return redirect(championships.announce(me, **form.terms()))
    return render(request, "rooms/championships/new.html", {"room": me.room, "form": form})


@any_form
@residents_only
def championship_page(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    championship = me.room.championships.select_related("winner").filter(pk=pk).first()
    if championship is None:
        raise NotPossible(_("That championship was cancelled."))
    if request.method == "POST":
        try:
            return _act(request, me, championship)
        except NotPossible as error:
            show_refusal(request, error)
            return redirect(championship)
    field = Bracket(championship)
    context = {
        "room": me.room,
        "me": me,
        "championship": championship,
        "entries": field.entries,
        "not_entered": me.room.residents.filter(is_in=True, user__is_active=True).exclude(entries__championship=pk),
        "own": next((entry for entry in field.entries if entry.resident == me), None),
        "standings": field.standings() if championship.began and not championship.is_knockout else (),
        "rounds": [list(pairings) for _number, pairings in groupby(field.pairings, lambda pairing: pairing.round)],
    }
    return render(request, "rooms/championships/championship.html", context)


def _act(request: HttpRequest, me: Resident, championship: Championship) -> HttpResponse:
    match requested_action(request):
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
            messages.info(request, _("That championship was cancelled."))
            return redirect(me.room)
        case _:
            raise not_understood()
    return redirect(next_path(request, championship.get_absolute_url()))
