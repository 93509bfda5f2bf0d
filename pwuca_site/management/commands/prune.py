import json
from argparse import ArgumentParser
from typing import Any

from pwuca_core.commands import DatabaseCommand
from pwuca_site.pruning import prune


class Command(DatabaseCommand):
    help = "Remove old guests, chat, uploads and sessions now. A running site does it too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        counts = prune()
        listed = ", ".join(f"{name}: {count}" for name, count in counts.items())
        self.stdout.write(json.dumps(counts) if options["json"] else f"Removed {listed}.")
