"""The names, arguments, routes, settings and flags that a program can be written against."""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("accounts", "games", "live", "lobby")


def _modules():
    yield import_module("config.asgi")
    for package in map(import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".migrations" not in found.name:
                yield import_module(found.name)


def _defined_in(module):
    yield from getattr(module, "__all__", ())
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store))
            yield from (each.id for each in stored if isinstance(each, ast.Name) and hasattr(module, each.id))


def arguments_of(thing):
    """As "name", or "name=" if it may be left out. None for what is not ours to call."""
    if not str(getattr(thing, "__module__", "")).startswith(PACKAGES):
        return None
    if not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    named = (each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return [each.name + "=" * (each.default is not each.empty) for each in named]


def names():
    found = {}
    for module in _modules():
        for name in _defined_in(module):
            found[f"{module.__name__}:{name}"] = arguments_of(thing := getattr(module, name))
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                for member in vars(thing):
                    found[f"{module.__name__}:{name}.{member}"] = arguments_of(getattr(thing, member, None))
    return {name: arguments for name, arguments in sorted(found.items()) if ":_" not in name and "._" not in name}


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield f"{route} {pattern.name}"
        elif route != "/admin/":
            yield from routes(pattern.url_patterns, route)


def flags():
    for command, app in get_commands().items():
        if app in (*PACKAGES, "config"):
            usage = load_command_class(app, command).create_parser("thinnai", command).format_usage()
            yield from (f"{command} {word.strip('[]')}" for word in usage.split() if word.startswith("[--"))


def settings():
    return filter(str.isupper, dir(import_module("config.settings")))


def listed():
    return sorted({*routes(), *flags(), *settings()})
