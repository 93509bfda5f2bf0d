"""The names, routes, flags and settings that releases had. Every later release must keep them."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from games.play import alerts
from pwuca_core.moved import MOVED, released_name
from tests.recorded import interface
from tests.support.clients import Client, open_lobby, submission
from tests.support.processes import wait_until

RECORDED = [
    json.loads(line)
    for path in Path(__file__).parent.glob("*.interface.jsonl")
    for line in path.read_text().splitlines()
]


def breaks(then, now):
    """Whether some call that fitted the old arguments would not fit the new ones."""
    if now is None:
        return True

    def named(arguments, *kinds):
        return [name for name, kind, _is_required in arguments if kind in kinds]

    by_position = named(then, "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
    return bool(
        named(now, "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")[: len(by_position)] != by_position
        or set(named(then, "KEYWORD_ONLY"))
        - set(named(now, "KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"))
        or {kind for _, kind, _ in then if "VAR" in kind} - {kind for _, kind, _ in now}
        or {n for n, _, needed in now if needed} - {n for n, _, needed in then if needed}
    )


def spelt_out(names):
    """The admin's one route for all its apps, as one for each: their order there means nothing."""
    for name in names:
        apps = re.search(r"(?<=<app_label>)[\w|]+", name)
        yield from (name.replace(apps[0], app) for app in apps[0].split("|")) if apps else [name]


@pytest.mark.parametrize("part", interface.PARTS)
def test_none_is_lost(part):
    then = set(spelt_out(line[1] for line in RECORDED if line[0] == part))
    assert then and then - set(spelt_out(interface.PARTS[part]())) == set()


def test_every_public_name_is_found_and_takes_the_same_calls():
    lost = []
    for _part, module, name, then in (line for line in RECORDED if line[0] == "names"):
        try:
            found = interface.find(module, name)
        except (ImportError, AttributeError):
            lost.append(f"{module}.{name}")
        else:
            if then is not None and breaks(then, interface.arguments(found)):
                lost.append(f"{module}.{name}()")
    assert lost == []


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: None, False),
        (lambda a, c=2, b=1, *, d=3: None, True),
        (lambda a, b, *, d=3: None, True),
        (lambda x, b=1, *, d=3: None, True),
        (lambda a, b=1: None, True),
        (lambda a, b=1, *, d=3, e: None, True),
    ],
)
def test_only_an_added_optional_argument_is_no_break(now, is_break):
    then = interface.arguments(lambda a, b=1, *, d=3: None)
    assert breaks(then, interface.arguments(now)) == is_break


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_a_moved_module_imports_from_its_old_path(old, new):
    package, _, name = old.rpartition(".")
    assert import_module(old) is import_module(new) is getattr(import_module(package), name)
    assert import_module(new).__spec__.name == new


def test_work_is_counted_under_its_released_labels(own_server):
    server = own_server()
    clients = [Client(server), Client(server)]
    code = open_lobby(clients)
    game = clients[0].post(f"/lobbies/{code}/start")["game_id"]
    released = {
        *("accounts.sockets.base.check_in", "accounts.sockets.base.check_in_again"),
        *("games.consumers.arrive", "games.consumers.play", "games.consumers.take_stock"),
        *("lobbies.consumers.arrive", "lobbies.consumers.take_stock", "lobbies.chat.recent"),
        *("games.timers.tick", "games.computer.turns.tick", "pwuca_site.processes.stamp"),
    }
    with clients[0].socket(f"/ws/games/{game}") as table, clients[0].socket(f"/ws/lobbies/{code}"):
        table.send(submission(0, "challenge"))
        clients[0].submit(f"/l/{code}/do/new-link")
        wait_until(
            lambda: released <= {key[1] for key in server.metrics() if "pwuca_work" in key[0]}
        )
    assert released_name(alerts.__name__, "send_turn_emails") == "games.alerts.send_turn_emails"
