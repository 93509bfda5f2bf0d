import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary import lexicon_files, lexicons
from dictionary.lexicon import languages
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Add a lexicon for Crossword Builder, or a new edition of the one with that name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("file", type=Path, help="a word a line, with or without a definition")
        parser.add_argument(
            "--language", choices=languages.installed(), help="by default the lexicon's, or en"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, name: str, file: Path, **options: Any) -> None:
        known = lexicons.named(name.strip())
        language = options["language"] or (known.language if known else languages.DEFAULT)
        name = lexicons.checked_name(name, language)
        try:
            with file.open("rb") as opened:
                data = opened.read(lexicon_files.MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        read = lexicon_files.read(data, language)
        lexicon = lexicons.save_edition(name, language, read)
        if options["json"]:
            told = {
                "name": lexicon.name,
                "language": language,
                "edition": lexicon.edition,
                "size": lexicon.size,
                "defined": read.defined,
                "skipped_count": read.skipped_count,
                "skipped": [asdict(skip) for skip in read.skipped],
            }
            self.stdout.write(json.dumps(told))
            return
        self.stdout.write(
            f"{lexicon.name}, edition {lexicon.edition}: {lexicon.size} words, "
            f"{read.defined} with a definition, {read.skipped_count} lines skipped."
        )
        for skip in read.skipped:
            self.stdout.write(f"Line {skip.line}: {skip.text} ({skip.reason})")
