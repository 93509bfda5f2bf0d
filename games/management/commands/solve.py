import json
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from games.kinds import KINDS
from pwuca_core.commands import PlainCommand


class Command(PlainCommand):
    help = "Solve a game on a word list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        games = parser.add_subparsers(dest="game", required=True)
        for slug, kind in KINDS.items():
            if kind.solver:
                solver = import_module(kind.solver)
                options = games.add_parser(slug, help=solver.__doc__)
                options.add_argument("--json", action="store_true")
                solver.add_arguments(options)

    def handle(self, *args: Any, game: str, **options: Any) -> None:
        report = import_module(KINDS[game].solver or "").solve(options)
        if options["json"]:
            self.stdout.write(json.dumps(report))
            return
        for name, value in report.items():
            text = ", ".join(map(str, value)) if isinstance(value, list) else value
            self.stdout.write(f"{name.replace('_', ' ').capitalize()}: {text}")
