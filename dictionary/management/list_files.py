"""What the commands that read a word list file share."""

from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary.reader import Choice, Reading, Unclear, read_path


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--word-column", type=int, metavar="N", help="counted from 1; 0 reads every cell as a word"
    )
    parser.add_argument("--clue-column", type=int, metavar="N", help="counted from 1; 0 for none")
    parser.add_argument(
        "--heading", action=BooleanOptionalAction, help="whether the first row is a heading"
    )


def read_file(file: Path, options: dict[str, Any]) -> Reading:
    choice = Choice(options["word_column"], options["clue_column"], options["heading"])
    try:
        return read_path(file, choice)
    except Unclear as unclear:
        layout = unclear.layout
        advice = [layout.doubt]
        if layout.are_columns_guessed:
            advice.append(
                f"Say which is which, as with --word-column {layout.word} --clue-column "
                f"{layout.clue}, or give --word-column 0 if every cell is a word."
            )
        if layout.is_heading_guessed:
            advice.append("Say whether the first row is a heading with --heading or --no-heading.")
        raise CommandError(" ".join(advice)) from None
