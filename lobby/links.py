"""Absolute links and QR codes, for sending to other people."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

from accounts.http import site_url

ONLY_HERE = ("localhost", "127.0.0.1", "[::1]")


def shareable(request: HttpRequest, path: str) -> str:
    """Returns an absolute link. At localhost it uses the site's network address, so that it works on a phone."""
    if settings.SITE_URL and split_domain_port(request.get_host())[0] in ONLY_HERE:
        return f"{settings.SITE_URL}{path}"
    return site_url(request) + path


def qr_code(link: str) -> SafeString:
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def sharing(request: HttpRequest, path: str) -> dict[str, Any]:
    """Returns the context of lobby/share.html."""
    link = shareable(request, path)
    return {"link": link, "qr_code": lambda: qr_code(link), "is_only_here": is_only_here(link)}


def is_only_here(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified
