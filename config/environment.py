"""Reading the environment. A wrong value stops start-up with a message that names it."""

import os
import secrets
import tempfile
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


def url(name: str, *schemes: str) -> str:
    """The value is not repeated in the message, because it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be an address that begins with {beginnings}.")
    return value


def email(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    return dict(environ.Env.email_url_config(url(name, "smtp", "smtp+tls", "smtp+ssl") or "consolemail://"))


def data_folder(name: str) -> Path:
    folder = Path(text(name) or user_data_path("thinnai", appauthor=False)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written: {error.strerror}. Choose another with {name}."
        ) from None
    return folder


def kept_secret(file: Path) -> str:
    """The secret in a file, which the first start makes. Servers that start together get the same one."""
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
                # Some file systems have no links.
                draft.replace(file)
    return file.read_text().strip()
