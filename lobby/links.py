"""Addresses that are meant for other people."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

ONLY_HERE = ("localhost", "127.0.0.1", "[::1]")


def shareable(request: HttpRequest, path: str) -> str:
    """A host who browses at localhost needs links that work on a phone."""
    if settings.SITE_URL and split_domain_port(request.get_host())[0] in ONLY_HERE:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def qr_code(link: str) -> SafeString:
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
