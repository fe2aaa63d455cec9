"""The routes, flags and settings that a user or a host can rely on."""

import re
from importlib import import_module
from pathlib import Path

from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

APPS = ("accounts", "config", "games", "lobby")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield route
        elif route != "/admin/":
            yield from routes(pattern.url_patterns, route)


def _flags_of(command):
    return set(re.findall(r"--[\w-]+", command.create_parser("thinnai", "command").format_usage()))


def commands():
    """With their flags, apart from those that Django gives to every command."""
    for name, app in get_commands().items():
        if app in APPS:
            yield name
            yield from (
                f"{name} {flag}" for flag in _flags_of(load_command_class(app, name)) - _flags_of(BaseCommand())
            )


def settings():
    """The names that are read from the environment."""
    return re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', Path(import_module("config.settings").__file__).read_text())


def listed():
    return sorted({*routes(), *commands(), *settings()})
