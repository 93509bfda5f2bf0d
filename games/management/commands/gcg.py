import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.kinds.crossword import records
from games.rules.crossword import gcg
from pwuca_core.commands import PlainCommand


class Command(PlainCommand):
    help = "Rescore a recorded Crossword Builder game, and list the figures that it has wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(gcg.MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        _record, rescored = records.open_record(data)
        if options["json"]:
            mismatches = [asdict(mismatch) for mismatch in rescored.mismatches]
            self.stdout.write(json.dumps({"totals": rescored.totals, "mismatches": mismatches}))
            return
        for nick, total in rescored.totals.items():
            self.stdout.write(f"{nick}\t{total}")
        for mismatch in rescored.mismatches:
            self.stdout.write(records.describe(mismatch))
