"""The pages of a championship."""

from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.exceptions import NotPossible
from accounts.http import any_form, next_path, post_data, posted_word, refusal_shown
from games.models import Clock
from games.parsing import whole_number
from lobby.models import Championship, Resident, Room
from lobby.rooms import posters
from lobby.rooms.championships import services as championships
from lobby.rooms.championships.bracket import Bracket
from lobby.rooms.championships.forms import ChampionshipForm
from lobby.rooms.room_locks import check_keeper
from lobby.rooms.views.access import not_understood, residents_only


@any_form
@residents_only
def new_championship(request: HttpRequest, me: Resident) -> HttpResponse:
    check_keeper(me.room, me)
    form = ChampionshipForm(me, post_data(request), clock=Clock.TWO_MINUTES, wait=Championship.Wait.WEEK)
    if form.is_valid():
        return redirect(championships.announce(me, **form.terms()))
    return render(request, "rooms/championships/new.html", {"room": me.room, "form": form})


@any_form
@residents_only
def championship_page(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    championship = me.room.championships.select_related("winner", "evening").filter(pk=pk).first()
    if championship is None:
        raise NotPossible(_("That championship was cancelled."))
    if request.method == "POST":
        with refusal_shown(request):
            return _act(request, me, championship)
        return redirect(championship)
    field, phone = Bracket(championship), me.user.phone_id
    outside = me.room.active_residents.exclude(entries__championship=pk)
    outside = outside.select_related("user").order_by("pk")
    context = {
        "room": me.room,
        "me": me,
        "championship": championship,
        "entries": field.entries,
        "field": field,
        "not_entered": outside,
        "may_enter": [each for each in outside if me.is_keeper or each.user.phone_id == phone],
        "own": next((side for side in field.entries if any(each.resident == me for each in side.members)), None),
        "on_phone": [side for side in field.entries if any(e.resident.user.phone_id == phone for e in side.members)],
        "poster": posters.of_podium(field) if championship.finished else None,
        "standings": field.standings() if championship.began and not championship.is_knockout else (),
        "rounds": [list(pairings) for _number, pairings in groupby(field.pairings, lambda pairing: pairing.round)],
    }
    return render(request, "rooms/championships/championship.html", context)


def _people(request: HttpRequest, me: Resident) -> list[Resident]:
    """Returns the residents whose ids were posted as `people`."""
    ids = {whole_number(each) or 0 for each in request.POST.getlist("people")[: Room.MOST_PEOPLE]}
    if len(people := list(me.room.residents.filter(pk__in=ids).select_related("user"))) < len(ids):
        raise not_understood()
    return people


def _act(request: HttpRequest, me: Resident, championship: Championship) -> HttpResponse:
    match posted_word(request, "do"):
        case "enter":
            championships.enter(me, championship.pk, _people(request, me))
        case "pair":
            championships.make_pair(me, championship.pk, _people(request, me))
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
