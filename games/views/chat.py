from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import names, ratelimits
from accounts.exceptions import NotPossible
from accounts.http import UserRequest, post_data, wants_json
from accounts.models import Kind, Report, User
from games import chat
from games.models import Match, Message
from games.signals import report_made


class ReportForm(forms.Form):
    text = forms.CharField(label=_("What happened?"), max_length=1000, widget=forms.Textarea({"rows": 5}))


@never_cache
@login_required
def chat_page(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    seat = match.seats.filter(user=request.user).first()
    if seat is None and not chat.is_open_to(match, request.user):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "games/messages.html", {"said": chat.messages_for(match, request.user)})
    say = partial(chat.say, seat) if seat else partial(chat.cheer, match, request.user)
    return post_message(request, say, f"{match.get_absolute_url()}#chat")


def post_message(request: HttpRequest, say: Callable[[str], None], back_to: str) -> HttpResponse:
    """Handles the form of any chat, whether the browser sends it or static/js/site/chat-form.js does."""
    text, problem = names.one_line(request.POST.get("reaction") or request.POST.get("text", ""), names.NO_BREAK), ""
    if len(text) > Message.LONGEST:
        problem, status = _("A message has at most %(most)d characters.") % {"most": Message.LONGEST}, 400
    elif text:
        try:
            say(text)
        except ratelimits.RateLimited as error:
            problem, status = str(error), 429
        except NotPossible as error:
            problem, status = str(error), 400
    if wants_json(request):
        return HttpResponse(problem, "text/plain; charset=utf-8", status=status if problem else 200)
    if problem:
        messages.warning(request, problem)
    return redirect(back_to)


@login_required
def report(request: UserRequest, name: str) -> HttpResponse:
    other = get_object_or_404(User.objects.named(name).exclude(kind=Kind.DELETED).exclude(pk=request.user.pk))
    form = ReportForm(post_data(request))
    if not form.is_valid():
        return render(request, "games/report.html", {"form": form, "other": other})
    ratelimits.consume("people", request.user.pk)
    made = Report(reporter=request.user, reported=other, text=form.cleaned_data["text"])
    chat.quote(made, chat.messages_from(other, request.user))
    report_made.send(Report, report=made)
    made.save()
    messages.success(request, _("Thank you. The person who runs this site will see your report."))
    return redirect(other)
