import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from pwuca_core.commands import PlainCommand
from pwuca_site.database import backups, daily, schema
from pwuca_site.settings.environment import DATA_DIR


class Command(PlainCommand):
    help = "Save the whole site to one file. People can play on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "file", nargs="?", type=Path, help="by default, a new one in the data folder"
        )
        where.add_argument("--daily", action="store_true", help="the day's own, if it is due")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        with schema.plain_errors():
            if schema.is_file_missing() or schema.SchemaState().is_empty:
                raise CommandError(f"The database is empty. Is {DATA_DIR} the right data folder?")
            if options["daily"]:
                path = daily.make_if_due()
            elif file and daily.is_daily(file.resolve()):
                raise CommandError("A file of that name would be deleted in time. Choose another.")
            else:
                path = backups.back_up((file or backups.new_path("backup")).resolve())
        report = {"file": str(path), "bytes": path.stat().st_size}
        self.stdout.write(json.dumps(report) if options["json"] else str(path))
