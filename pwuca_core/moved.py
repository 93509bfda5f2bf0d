"""Where modules have moved. Each still imports from its old path, as the very same module."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "accounts.addresses": "pwuca_core.addresses",
    "accounts.management.base": "pwuca_core.commands",
    "accounts.messages": "pwuca_core.json_input",
    "accounts.metrics": "pwuca_core.metrics",
    "accounts.prepared": "pwuca_core.prepared",
    "accounts.refusals": "pwuca_core.refusals",
    "accounts.sockets.bounds": "pwuca_core.sockets.bounds",
    "accounts.sockets.heartbeat": "pwuca_core.sockets.heartbeat",
    "accounts.sockets.hub": "pwuca_core.sockets.hub",
    "accounts.sockets.layer": "pwuca_core.sockets.layer",
    "accounts.sockets.threads": "pwuca_core.sockets.threads",
    "accounts.text": "pwuca_core.text",
    "accounts.times": "pwuca_core.times",
    "games.absence": "games.play.absence",
    "games.access": "games.tables.access",
    "games.alerts": "games.play.alerts",
    "games.api": "games.views.api",
    "games.consumers": "games.play.consumers",
    "games.forms": "games.views.forms",
    "games.history": "games.archive.history",
    "games.moves": "games.play.moves",
    "games.options": "games.tables.options",
    "games.playing": "games.play.playing",
    "games.positions": "games.tables.positions",
    "games.profiles": "games.archive.profiles",
    "games.ratings": "games.archive.ratings",
    "games.recording": "games.play.recording",
    "games.refusing": "games.tables.rule_errors",
    "games.replays": "games.archive.replays",
    "games.starting": "games.play.starting",
    "games.stewarding": "games.play.interventions",
    "games.table": "games.tables.table",
    "games.timers": "games.play.timers",
}

_OLD_PATHS = {new: old for old, new in MOVED.items()}
_OLD_PATHS["pwuca_core.sockets.consumer"] = "accounts.sockets.base"  # It was split off.
_OLD_PATHS["games.play.attendance"] = "games.consumers"  # So was this.
_OLD_FUNCTION_NAMES = {"stamp_and_compare": "take_stock"}


def released_name(module: str, function: str = "") -> str:
    """For loggers and metric labels, which operators filter by, so that a move changes none."""
    names = (_OLD_PATHS.get(module, module), _OLD_FUNCTION_NAMES.get(function, function))
    return ".".join(filter(None, names))


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in `sys.modules` once this returns.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(_OldPaths())
