"""The reference pages name all that the code offers. test_settings.py does so for the settings."""

import re
import tomllib

import pytest
from django.core.management import get_commands

from accounts.limits import LIMITS
from games.kinds import KINDS
from games.kinds.base import Kind
from games.rules.contract import Rules
from pwuca_site.api import api
from tests.support.server import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
APPS = _PROJECT["tool"]["importlinter"]["root_packages"]

RATE_ROWS = {
    "action": "moves and other actions, on each server",
    "announcement": "announcements",
    "appeal": "appeals",
    "challenge": "challenges",
    "chat": "chat messages",
    "event": "new events",
    "export": "downloads of one's data or history",
    "form": "forms sent",
    "friend": "friend requests",
    "game": "new games",
    "guest": "new guests, by address",
    "invitation": "invitations",
    "lobby": "new lobbies",
    "lookup": "word look-ups and hints",
    "password": "passwords typed to delete an account",
    "preview": "previews of a Crossword Builder board",
    "replay": "requests for replays and results",
    "report": "reports",
    "review": "new reviews",
    "roster": "pasted lists of pupils",
    "subscription": "push subscriptions sent",
    "test_push": "test pushes",
    "upload": "uploads, and previews of a word list",
    "wrong_card": "wrong codes of pupils' cards, by address",
    "wrong_code": "wrong codes of lobbies and events, by address",
}


def read(*pages):
    return "\n".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)


def unnamed(names, text):
    """Those that begin no span of code in the text."""
    assert names
    return {name for name in names if not re.search(rf"`\??{name}(?![\w-])", text)}


@pytest.mark.parametrize("contract", [Kind, Rules])
def test_every_hook_is_documented(contract):
    hooks = {name for name in (*vars(contract), *contract.__annotations__) if name[0] != "_"}
    assert unnamed(hooks, read("adding-a-game.md", "adding-a-computer-player.md")) == set()


@pytest.mark.parametrize("name", LIMITS)
def test_every_rate_limit_is_stated_with_its_figure(name):
    count, seconds = LIMITS[name]
    period = f"in {seconds} seconds" if seconds < 60 else f"in {seconds // 60} minutes"
    row = f"| {RATE_ROWS[name]} | {count:,} {period.replace('in 1 minutes', 'a minute')} |"
    assert row in read("settings.md").splitlines()


def test_every_command_is_listed():
    commands = {f"pwuca {name}" for name, app in get_commands().items() if app in APPS}
    assert unnamed(commands, read("hosting.md")) == set()


def test_every_api_route_is_listed():
    listed = set()
    for cell in re.findall(r"(?m)^\| (`[A-Z]+ /.*?) \|", read("api.md")):
        for method, path in re.findall(r"`([A-Z]+ )?(/[^`?]*)", cell):
            if method:
                whole = method + re.sub("/[A-Z]+", "/{}", path)
            else:  # It gives only the last part of the route before it.
                whole = whole.rpartition("/")[0] + path
            listed.add(whole)
    assert listed == {
        f"{method.upper()} {re.sub('{.*?}', '{}', path.removeprefix('/api/v1'))}"
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }


def test_every_socket_message_and_query_key_is_documented():
    files = [
        path.read_text(encoding="utf-8") for app in APPS for path in (ROOT / app).rglob("*.py")
    ]
    source = "\n".join(text for text in files if re.search(r"push_json\(|tell_pages\(", text))
    types = re.findall(r'(?:\{"type":|message\.get\("type"\) [!=]=) "(\w+)"', source)
    keys = re.findall(r'(?<=\.query\.get\(")\w+|\w+(?=" (?:not )?in \w+\.query)', source)
    sockets = read("api.md").partition("\n## Sockets")[2]
    assert {"ack", "ping", "friends"} <= set(types) and {"screen", "looking"} <= set(keys)
    assert unnamed({*types, *keys}, sockets) == set()


@pytest.mark.parametrize("slug", ["pwuca", "fiveletters", "wheel", "crossword"])
def test_every_option_and_action_of_a_game_is_documented(slug):
    rules = KINDS[slug].rules
    actions = rules.actions.json_schema()["discriminator"]["mapping"]
    names = {*rules.options_model.model_fields, *actions} - {"resign"}
    assert unnamed(names, read(f"api/{slug}.md")) == set()
