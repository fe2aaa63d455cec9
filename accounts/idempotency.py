"""A form that is sent twice is carried out once, and both requests get the same answer.

`{% once %}` puts a random mark in a form. A marked POST first claims a `Receipt`, and then keeps its answer there,
cookies and all. The receipt is found and sealed with keys that come from the request and from a cookie that only its
browser has. Neither is stored, so the database cannot give away the login that an answer holds.
"""

import base64
import hashlib
import hmac
import json
import logging
import secrets
import time
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from live.visitors import user_of_session

from .http import Respond, lasting_cookie
from .models import Receipt

logger = logging.getLogger(__name__)
MARK, COOKIE = "once", "browser"
REMEMBERED = timedelta(minutes=2)
LONGEST_WAIT = timedelta(seconds=30)
"""A request that has had no answer for this long died with its server, and a repeat takes its place."""
LARGEST_ANSWER = 200_000


class IdempotencyMiddleware:
    """Goes before the middleware that sets cookies, so that it sees them all."""

    def __init__(self, get_response: Respond) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_secret = len(request.COOKIES.get(COOKIE, "")) >= 32
        if has_secret and request.method == "POST" and request.POST.get(MARK):
            return self.answer_once(request)
        response = self.get_response(request)
        # The CSRF cookie comes with every form. It would not do as the secret, because logging in changes it.
        if not has_secret and settings.CSRF_COOKIE_NAME in response.cookies:
            response.set_cookie(COOKIE, secrets.token_urlsafe(32), httponly=True, **lasting_cookie())
        return response

    def answer_once(self, request: HttpRequest) -> HttpResponse:
        key, seal = _keys_of(request)
        while True:
            receipt, is_first = Receipt.objects.get_or_create(key=key)
            if is_first:
                return self.carry_out(request, receipt, seal)
            age = timezone.now() - receipt.created
            if not receipt.answer and age < LONGEST_WAIT:
                time.sleep(0.05)
                continue
            kept = json.loads(seal.decrypt(receipt.answer)) if receipt.answer else None
            if kept and age < REMEMBERED and _still_holds(kept, request):
                return _unpack(kept)
            Receipt.objects.filter(key=key, created=receipt.created).delete()

    def carry_out(self, request: HttpRequest, receipt: Receipt, seal: Fernet) -> HttpResponse:
        """Runs the view and stores its answer. A request that fails keeps no receipt, so that it can be tried again."""
        response = self.get_response(request)
        claim = Receipt.objects.filter(key=receipt.key, created=receipt.created)
        try:
            if response.status_code < 400 and not response.streaming and len(response.content) <= LARGEST_ANSWER:
                claim.update(answer=seal.encrypt(json.dumps(_pack(request, response)).encode()).decode())
            else:
                claim.delete()
        except Error as error:
            logger.warning("An answer could not be kept for a repeat: %s", error)
        return response


def _keys_of(request: HttpRequest) -> tuple[str, Fernet]:
    """Returns the receipt's key and its cipher.

    They come from the parsed form, because the raw multipart body differs each time that a browser sends it.
    """
    files = []
    for name, file in request.FILES.items():
        upload: Any = file
        files.append((name, hashlib.sha256(upload.read()).hexdigest()))
        upload.seek(0)
    sent = [request.get_full_path(), request.headers.get("Origin"), sorted(request.POST.lists()), files]
    digest = hmac.digest(request.COOKIES[COOKIE].encode(), json.dumps(sent).encode(), "sha512")
    return digest[:32].hex(), Fernet(base64.urlsafe_b64encode(digest[32:]))


def _pack(request: HttpRequest, response: HttpResponse) -> dict[str, Any]:
    return {
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "content": response.content.decode("latin1"),
        "user": request.session.get(SESSION_KEY),
        "session_before": request.COOKIES.get(settings.SESSION_COOKIE_NAME),
        "session_after": request.session.session_key,
    }


def _unpack(kept: dict[str, Any]) -> HttpResponse:
    response = HttpResponseRedirect("") if "Location" in kept["headers"] else HttpResponse()
    response.status_code, response.content = kept["status"], kept["content"].encode("latin1")
    for name, value in kept["headers"].items():
        response[name] = value
    for cookie in kept["cookies"]:
        response.cookies.load(cookie)
    return response


def _still_holds(kept: dict[str, Any], request: HttpRequest) -> bool:
    """Returns False if the browser has logged in again since the answer, or if the answer's login has ended."""
    if request.COOKIES.get(settings.SESSION_COOKIE_NAME) not in (kept["session_before"], kept["session_after"]):
        return False
    return kept["user"] is None or user_of_session(kept["session_after"]).pk is not None


def delete_old_receipts() -> None:
    old = Receipt.objects.filter(created__lt=timezone.now() - REMEMBERED)
    if old.exists():
        old.delete()
