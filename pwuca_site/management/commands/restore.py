import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from pwuca_core.commands import PlainCommand
from pwuca_site.database import restoring, schema


class Command(PlainCommand):
    help = "Save the site's data, then replace it with a backup's. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with schema.plain_errors():
            restored = restoring.restore(file)
        set_aside = restored.set_aside and str(restored.set_aside)
        if options["json"]:
            report = {"set_aside": set_aside, "needs_restart": restored.has_new_key}
            self.stdout.write(json.dumps(report))
            return
        self.stdout.write(f"Restored {file}.")
        if set_aside:
            self.stdout.write(f"What was there before is in {set_aside}")
        if restored.has_new_key:
            self.stdout.write("The backup brought its own secret key. Restart any running server.")
