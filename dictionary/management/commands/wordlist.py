import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from accounts.management.base import PlainCommand
from dictionary.reader import read_path


class Command(PlainCommand):
    help = "Show what is read from a word list file, and what is skipped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reading = read_path(file)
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
