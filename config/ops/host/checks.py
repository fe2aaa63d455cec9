"""The checks shown at `/host/`. Each returns what it found, with a remedy if something is wrong."""

import shutil
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts import ratelimits
from accounts.mail import has_mail_server
from config.ops.backups import daily_backups, lost_sites
from live import failures
from live.visitors import proxies_before
from lobby.links import is_only_here, shareable

STALE_BACKUP = timedelta(hours=30)
LOW_DISK = 500_000_000


class Finding(NamedTuple):
    text: str
    remedy: str = ""
    """Empty if all is well."""


def link_address(request: HttpRequest) -> str:
    """Returns the address used in emails. If the site has none, returns the one used in links on this page."""
    return str(settings.SITE_URL) or shareable(request, "")


def address(request: HttpRequest, in_use: str) -> list[Finding]:
    values = {"used": in_use, "links": link_address(request)}
    remedy = _("For relatives elsewhere, set up a tunnel or a server as docs/hosting.md shows, and set THINNAI_URL.")
    if in_use == values["links"]:
        same = Finding(_("You are at %(used)s, which is the address in links and emails.") % values)
    elif is_only_here(in_use) and not is_only_here(values["links"]):
        same = Finding(
            _("You are at %(used)s, and links and emails use %(links)s.") % values,
            _("Open %(links)s/host/ to check the site as other people reach it.") % values,
        )
    else:
        same = Finding(
            _("You are at %(used)s, but links and emails use %(links)s.") % values,
            _("Set THINNAI_URL=%(used)s if this is your address, and start the site again.") % values,
        )
    if is_only_here(values["links"]):
        return [same, Finding(_("Links work only on this machine."), remedy)]
    if not values["links"].startswith("https:"):
        return [same, Finding(_("Links are plain HTTP, which is safe only on a home network."), remedy)]
    return [same]


def visitors(request: HttpRequest) -> list[Finding]:
    """Checks that the site sees each visitor's own IP address. Several rate limits are counted by address."""
    chain = [each.strip() for each in request.headers.get("X-Forwarded-For", "").split(",") if each.strip()]
    proxies = proxies_before(request.META.get("REMOTE_ADDR", ""))
    values = {"address": ratelimits.address_of(request), "count": len(chain), "set": proxies}
    shared = _("Every visitor seems to come from %(address)s, so one person's limits fall on everybody.") % values
    if len(chain) > proxies and not (proxies and _is_public(ratelimits.address_of(request))):
        return [Finding(shared, _("Set THINNAI_PROXIES=%(count)d, the number of proxies on your way here.") % values)]
    if len(chain) < (settings.PROXIES or 0):
        return [
            Finding(
                _("THINNAI_PROXIES is %(set)d, but %(count)d passed on your address, so one can be faked.") % values,
                _("If you came by the public address, lower it, or have the proxy send X-Forwarded-For."),
            )
        ]
    if not chain and settings.PUBLIC_URL.startswith("https:"):
        then = "" if proxies else _(" Then set THINNAI_PROXIES=1.")
        return [Finding(shared, _("Have the proxy send X-Forwarded-For.") + then)]
    return [Finding(_("Visitors are told apart by their addresses. Yours is %(address)s.") % values)]


def _is_public(address: str) -> bool:
    try:
        return ip_address(address).is_global
    except ValueError:
        return False


def mail() -> list[Finding]:
    if not has_mail_server():
        remedy = _("Set THINNAI_EMAIL_URL to your mail provider's server, and THINNAI_EMAIL_FROM to your address.")
        return [Finding(_("No mail is sent. Pages tell people to ask you for a link to log in."), remedy)]
    if cause := failures.last("mail"):
        remedy = _("Check the server, port, name and password in THINNAI_EMAIL_URL, and then send a test.")
        if settings.EMAIL_HOST_PASSWORD and "STARTTLS" in cause:
            remedy = _("A password is sent only over TLS. Use your provider's port for TLS, which is 587 or 465.")
        return [Finding(_("The last email could not be sent: %(cause)s") % {"cause": cause}, remedy)]
    if "@localhost" in settings.DEFAULT_FROM_EMAIL:
        remedy = _("Set THINNAI_EMAIL_FROM to an address that your mail provider sends for.")
        return [Finding(_("Mail comes from localhost, which most mailboxes refuse."), remedy)]
    values = {"server": settings.EMAIL_HOST, "sender": settings.DEFAULT_FROM_EMAIL}
    return [Finding(_("Mail goes through %(server)s, from %(sender)s. No failure is known.") % values)]


def push() -> list[Finding]:
    if not settings.PUBLIC_URL.startswith("https:"):
        remedy = _("Set THINNAI_URL to the https address of your tunnel or server.")
        return [Finding(_("Phones take push notifications only from an https address."), remedy)]
    if cause := failures.last("push"):
        remedy = _("Check that this machine can reach the internet and has the right time, and then send a test.")
        return [Finding(_("The last push could not be sent: %(cause)s") % {"cause": cause}, remedy)]
    return [Finding(_("Push is set up, and no failure is known."))]


def backups() -> list[Finding]:
    values, last = {"folder": settings.BACKUP_DIR}, daily_backups.last()
    if not settings.BACKS_UP_DAILY:
        remedy = _("Set THINNAI_BACKUPS=true for one every day, or run `thinnai backup FILE`.")
    else:
        remedy = _("One is made within minutes while the site and its worker run. Or run `thinnai backup FILE`.")
    if last is None:
        found = [Finding(_("There is no backup yet."), remedy)]
    else:
        age = _("The last backup is %(age)s old.") % {"age": timesince(last)}
        found = [Finding(age, remedy if timezone.now() - last > STALE_BACKUP else "")]
    if cause := failures.last("backup"):
        remedy = _("Check that %(folder)s is plugged in, can be written and has room.") % values
        found.append(Finding(_("The daily backup failed: %(cause)s") % {"cause": cause}, remedy))
    elif settings.BACKS_UP_DAILY and _is_on_data_disk(settings.BACKUP_DIR):
        text = _("Backups go to %(folder)s, on the same disk as the site. If that disk fails, both are lost.") % values
        found.append(Finding(text, _("Set THINNAI_BACKUP_DIR to a folder on another disk.")))
    elif settings.BACKS_UP_DAILY:
        text = _("Backups go to %(folder)s. Daily, weekly and monthly ones are kept, for up to %(days)d days.")
        found.append(Finding(text % {**values, "days": daily_backups.KEEP_MONTHLY_FOR.days}))
    return [*(Finding(*offer) for offer in lost_sites.offers_to_restore()), *found]


def _is_on_data_disk(folder: Path) -> bool:
    is_here = connection.vendor == "sqlite" or connection.settings_dict["HOST"] in ("", "localhost", "127.0.0.1")
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    return is_here and nearest.stat().st_dev == settings.DATA_DIR.stat().st_dev


def disk() -> list[Finding]:
    free = shutil.disk_usage(settings.DATA_DIR).free
    text = _("%(size)s is free on the disk of %(folder)s.") % {
        "size": filesizeformat(free),
        "folder": settings.DATA_DIR,
    }
    return [Finding(text, _("Make room. On a full disk, nobody can move.") if free < LOW_DISK else "")]
