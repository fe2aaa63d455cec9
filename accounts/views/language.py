from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import user_of
from accounts.i18n import languages
from live.visitors import supported_language


@never_cache
@require_safe
def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """Sets the language. It is a link and not Django's form, so that it works on pages with no CSRF token.

    A link from another site changes nothing.
    """
    if not supported_language(code := code.lower()):
        raise Http404
    response = HttpResponseRedirect(_came_from(request))
    if request.headers.get("Sec-Fetch-Site") != "cross-site":
        languages.keep_in_browser(response, code)
        if user := user_of(request):
            languages.keep_in_account(user, language=code)
    return response


def _came_from(request: HttpRequest) -> str:
    for address in (request.GET.get("next", ""), request.headers.get("Referer", "")):
        is_ours = url_has_allowed_host_and_scheme(address, {request.get_host()})
        if is_ours and urlsplit(address).path.startswith("/") and not urlsplit(address).path.startswith("/language/"):
            return address
    return "/"
