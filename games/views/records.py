"""Upload and download of records."""

import io
import json
from collections.abc import AsyncIterator
from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import ratelimits
from accounts.http import UserRequest, post_data, site_url, user_of, wants_json
from games.exports import download, records_of
from games.history.playback import Playback
from games.models import Upload
from games.records import BadRecord, final_position, read_records, verify
from games.records.verifying import result_agrees

from . import replay
from .throttle import throttled, wait_in_queue


class UploadForm(forms.Form):
    file = forms.FileField(label=_("The file of the record"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste its text"), required=False, strip=False, widget=forms.Textarea({"rows": 8})
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        file = self.cleaned_data["file"]
        record, *others = islice(
            read_records(io.BytesIO(file.read() if file else self.cleaned_data["text"].encode())), 2
        )
        try:
            if isinstance(record, BadRecord):
                raise record
            final_position(record)
        except BadRecord as error:
            # The message may quote text that is not valid Unicode.
            cause = error.for_a_page(gettext).encode(errors="replace").decode()
            raise forms.ValidationError(
                _("That record cannot be opened: %(cause)s."), params={"cause": cause}
            ) from None
        return {"record": record, "has_others": bool(others)}


def new_upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(post_data(request), request.FILES or None)
    if request.method == "POST":
        ratelimits.consume("uploads", ratelimits.user_or_address(request))
        with wait_in_queue(request):
            form.full_clean()
    if not form.is_valid():
        return render(request, "games/new_upload.html", {"form": form})
    if form.cleaned_data["has_others"]:
        messages.info(request, _("This file has more than one record. Only the first is opened."))
    return redirect(
        Upload.objects.create(record=json.dumps(form.cleaned_data["record"].as_json()), user=user_of(request))
    )


def _warnings_about(playback: Playback) -> list[str]:
    """An upload is opened even if its dice or its result are wrong, because it may still be worth a look."""
    record, warnings = playback.record, []
    try:
        if record.dice and record.dice.seed:
            verify(record)
    except BadRecord as error:
        cause = error.for_a_page(gettext)
        warnings.append(gettext("The dice in this record are wrong: %(cause)s.") % {"cause": cause})
    if not result_agrees(record, playback.whole.match.position):
        warnings.append(gettext("The result written in this record is wrong. This page shows what its moves lead to."))
    return warnings


@require_safe
@throttled
def upload_page(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = get_object_or_404(Upload.objects.defer("record"), pk=upload_id)
    if wants_json(request):
        response = replay.step(request, upload)
    else:
        playback = Playback.of(upload)
        context = replay.board_context(request, playback) | {"warnings": _warnings_about(playback)}
        response = render(request, "games/upload.html", context)
    response["Vary"] = "Accept"
    return response


@require_safe
@login_required
def all_records(request: UserRequest) -> HttpResponseBase:
    ratelimits.consume("downloads", request.user.pk)
    records = records_of(request.user.pk, site_url(request))

    async def lines() -> AsyncIterator[str]:
        async for record in records:
            yield f"{record}\n"

    return download(lines(), "thinnai-matches.jsonl", "application/jsonl")
