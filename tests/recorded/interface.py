"""Records what programs may rely on: python -m tests.recorded.interface NAME MODULE...

A release that adds to the interface adds a recording. One that is committed never changes.
"""

import argparse
import ast
import dataclasses
import inspect
import json
import logging
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.db import models
from django.urls import URLResolver, get_resolver
from pydantic import BaseModel

APPS = (
    *("pwuca_site", "moderation", "events", "friends", "lobbies", "games", "dictionary"),
    *("accounts", "pwuca_core"),
)

_NOTE_SETTINGS = """
import os
read, getitem = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda self, name: read.add(name) or getitem(self, name)
try:
    import pwuca_site.settings
finally:
    print(*read)
"""


def arguments(function):
    """Each as [name, kind, whether it is required], or None for what is no function of ours."""
    function = getattr(function, "__func__", function)
    is_plain_class = inspect.isclass(function) and (
        dataclasses.is_dataclass(function) or "__init__" in vars(function)
    )
    if not (is_plain_class or inspect.isfunction(inspect.unwrap(function))):
        return None
    return [
        [each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name]
        for each in inspect.signature(function).parameters.values()
    ]


def find(module, dotted):
    """A class's fields count as its members."""
    found = import_module(module)
    for name in dotted.split("."):
        if inspect.isclass(found) and name in _fields(found):
            return None
        found = getattr(found, name)
    return found


def _fields(cls):
    if issubclass(cls, BaseModel):
        return set(cls.model_fields)
    if issubclass(cls, models.Model):
        return {field.name for field in cls._meta.fields}
    declared = {name for base in cls.__mro__ for name in vars(base).get("__annotations__", ())}
    return declared | set(getattr(cls, "base_fields", ()))


def _defined(body, prefix=""):
    for node in body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        for name in (getattr(each, "id", None) or getattr(each, "name", "_") for each in targets):
            if not name.startswith("_") and name != "Meta":
                yield prefix + name
                if isinstance(node, ast.ClassDef):
                    yield from _defined(node.body, f"{prefix}{name}.")


def names(module):
    loaded = import_module(module)
    defined = [
        *_defined(ast.parse(inspect.getsource(loaded)).body),
        *vars(loaded).get("__all__", ()),
    ]
    return {name: arguments(find(module, name)) for name in defined}


def routes():
    """Pages and sockets by pattern and name, and the API by method and path."""
    from pwuca_site.api import api
    from pwuca_site.routing import routes as sockets

    def walk(patterns, prefix):
        for each in patterns:
            route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
            if isinstance(each, URLResolver):
                yield from walk(each.url_patterns, route)
            else:
                yield f"{route} {each.name or ''}".strip()

    paths = api.get_openapi_schema()["paths"]
    calls = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    return sorted({*walk([*get_resolver().url_patterns, *sockets], ""), *calls})


def flags():
    def walk(parser, prefix):
        for action in parser._actions:
            yield from (f"{prefix} {flag}" for flag in action.option_strings or [action.dest])
            if isinstance(action, argparse._SubParsersAction):
                for name, inner in action.choices.items():
                    yield from walk(inner, f"{prefix} {name}")

    return sorted(
        flag
        for name, app in get_commands().items()
        if app in APPS
        for flag in walk(load_command_class(app, name).create_parser("pwuca", name), name)
    )


def settings():
    """The environment variables that are read, with every service turned on."""
    env = os.environ | {
        "DATABASE_URL": "postgres://127.0.0.1/pwuca",
        "REDIS_URL": "redis://127.0.0.1",
        "EMAIL_URL": "smtp://127.0.0.1",
    }
    read = subprocess.check_output([sys.executable, "-c", _NOTE_SETTINGS], env=env, text=True)
    return sorted(n for n in read.split() if re.match("PWUCA_|EMAIL_|DATABASE_|REDIS_", n))


def loggers():
    import_module("pwuca_site.urls"), import_module("pwuca_site.asgi")
    import_module("pwuca_site.cache"), import_module("accounts.adapter")
    known = logging.root.manager.loggerDict.items()
    return sorted(n for n, each in known if n.startswith(APPS) and isinstance(each, logging.Logger))


PARTS = {"routes": routes, "flags": flags, "settings": settings, "loggers": loggers}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    stem, *modules = sys.argv[1:]
    lines = [[part, each] for part, read in PARTS.items() for each in read()]
    lines += [["names", m, name, args] for m in modules for name, args in names(m).items()]
    with (Path(__file__).parent / f"{stem}.interface.jsonl").open("x") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)
