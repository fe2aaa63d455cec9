"""Reads settings from environment variables. A bad value raises ImproperlyConfigured, with the variable's name."""

import os
import secrets
import sys
import tempfile
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def flag(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in YES + NO:
        raise ImproperlyConfigured(f"{name} must be true or false, not {text(name)!r}.")
    return value in YES if value else default


def number(name: str, default: int, most: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) > most:
        raise ImproperlyConfigured(f"{name} must be a whole number up to {most}, not {value!r}.")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    if (value := text(name, default).lower()) not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join([default, *others])}, not {text(name)!r}.")
    return value


def url(name: str, *schemes: str) -> str:
    """Returns a URL with one of these schemes, or "". The error does not repeat it, because it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_valid = False
    if value and not is_valid:
        prefixes = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be an address that begins with {prefixes}.")
    return value


def origin(name: str) -> str:
    """Returns the URL as a browser would send it in an Origin header, or ""."""
    parts = urlsplit(url(name, "https", "http").lower())
    if parts.scheme and (not parts.hostname or parts.path.strip("/") or parts.query or parts.username):
        raise ImproperlyConfigured(f"{name} must be the site's address with no path, like https://games.example.org.")
    usual_port = {"https": ":443", "http": ":80"}.get(parts.scheme, "")
    return parts.scheme and f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def postgres(name: str) -> dict[str, Any] | None:
    """Returns an entry for DATABASES, or None if the variable is not set."""
    if not (address := url(name, "postgres", "postgresql")):
        return None
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured(f"{name} needs the postgres extra: install Thinnai as '.[postgres]'.")
    database = dict(environ.Env.db_url_config(address))
    if not database["NAME"]:
        raise ImproperlyConfigured(f"{name} must end with the database's name, like postgres://host/thinnai.")
    # Short timeouts, so that the pool reconnects within seconds after PostgreSQL restarts.
    pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3}
    options = {"pool": pool, "connect_timeout": 3, "application_name": f"thinnai {secrets.token_hex(4)}"}
    # Statements are not prepared, which PgBouncer could not follow before version 1.21.
    options |= {"server_side_binding": True}
    # A server-side cursor belongs to a connection, which PgBouncer may change between two statements.
    database["DISABLE_SERVER_SIDE_CURSORS"] = True
    return {**database, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | database.get("OPTIONS", {})}


def email(name: str) -> dict[str, Any]:
    """Returns Django's EMAIL_ settings. A password goes to another machine only over TLS, whatever the URL says."""
    mail = dict(environ.Env.email_url_config(url(name, "smtp", "smtp+tls", "smtp+ssl") or "consolemail://"))
    is_encrypted = mail.get("EMAIL_USE_TLS") or mail.get("EMAIL_USE_SSL")
    if mail["EMAIL_HOST_PASSWORD"] and not is_encrypted and not _is_this_machine(mail["EMAIL_HOST"]):
        mail["EMAIL_USE_SSL" if mail["EMAIL_PORT"] == 465 else "EMAIL_USE_TLS"] = True
    return mail


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def folder(name: str) -> Path | None:
    return Path(text(name)).expanduser().absolute() if text(name) else None


def data_folder(name: str) -> Path:
    """Returns the data folder, and creates it if needed."""
    path = folder(name) or user_data_path("thinnai", appauthor=False)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {path} cannot be written: {error.strerror}. Choose another with {name}."
        ) from None
    lock = path / "running.lock"
    # What root wrote there would be private to root, and the site could no longer use it.
    if sys.platform != "win32" and os.geteuid() == 0 and lock.exists() and lock.stat().st_uid != 0:
        raise ImproperlyConfigured(f"The site in {path} is another user's. Run this as that user, not as root.")
    return path


def read_or_create_secret(file: Path) -> str:
    """Returns the secret in a file, which is created if needed. Servers that start together get the same secret."""
    if not file.exists():
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.touch(mode=0o600)
            with draft.open("w") as output:
                output.write(secrets.token_urlsafe(50))
                output.flush()
                os.fsync(output.fileno())
            try:
                os.link(draft, file)
            except FileExistsError:
                pass
            except OSError:
                # Some file systems have no hard links.
                draft.replace(file)
    return file.read_text().strip()
