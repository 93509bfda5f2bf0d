import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dictionary.management.list_files import add_file_arguments, read_file
from pwuca_core.commands import PlainCommand


class Command(PlainCommand):
    help = "Show what is read from a word list file, and what is skipped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_arguments(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reading = read_file(file, options)
        if options["json"]:
            report = {
                "words": list(reading.clues),
                "clues": {word: clue for word, clue in reading.clues.items() if clue},
                "skipped": [asdict(skip) for skip in reading.skipped],
            }
            self.stdout.write(json.dumps(report))
            return
        for word, clue in reading.clues.items():
            self.stdout.write(f"{word}\t{clue}".rstrip())
        for skip in reading.skipped:
            self.stderr.write(f"Skipped on line {skip.line}: {skip.text} ({skip.reason})")
