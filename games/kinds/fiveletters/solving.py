"""Play every answer with the review's guess chooser."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from dictionary.lexicon import five_letters
from dictionary.lexicon.alphabets import Language, in_alphabet, to_tiles
from dictionary.reader import read_path
from games.bots.fiveletters.chooser import Chooser
from games.rules.contract import Json
from games.rules.fiveletters.model import LANGUAGE_NAMES, MOST_TRIES
from pwuca_core.refusals import Refusal

MAX_WORDS = 16_000
"""In each list. The table of patterns has a byte for each answer and guess."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--answers", type=Path, metavar="FILE", help="the words to find")
    parser.add_argument("--guesses", type=Path, metavar="FILE", help="other words to try")
    parser.add_argument(
        "--language",
        choices=LANGUAGE_NAMES,
        default="en",
        help="the alphabet, and whose list stands in for a file that is not given (default: en)",
    )
    parser.add_argument("--hard-mode", action="store_true", help="keep to the hints")
    parser.add_argument(
        "--tries",
        type=int,
        choices=range(1, MOST_TRIES + 1),
        help="put solving within this many tries before a low mean, as a review does",
    )


def solve(options: dict[str, Any]) -> Json:
    language = options["language"]
    answers, odd_answers = _read(options["answers"], language, [*five_letters.answers(language)])
    guesses, odd_guesses = _read(options["guesses"], language, five_letters.suggestions(language))
    chooser = Chooser(answers, guesses)
    start = chooser.start(tries=options["tries"], hard_mode=options["hard_mode"])
    counts = chooser.play_all(start)
    return {
        "answers": len(chooser.answers),
        "guesses": len(chooser.guesses),
        "skipped_entries": odd_answers + odd_guesses,
        "first_guess": chooser.choose(start).word,
        "mean": round(sum(counts.elements()) / counts.total(), 4),
        "max": max(counts),
        "solved_on_each_try": [counts[number] for number in range(1, max(counts) + 1)],
    }


def _read(
    path: Path | None, language: Language, built_in: Sequence[str]
) -> tuple[Sequence[str], int]:
    """A file's five-letter words as tiles, and how many of its entries are something else."""
    if path is None:
        return built_in, 0
    reading = read_path(path)
    tiled = {to_tiles(entry, language) for entry in reading.clues}
    words = sorted(w for w in tiled if len(w) == five_letters.LENGTH and in_alphabet(w, language))
    if not words:
        message = _("%(path)s has no word of five letters.")
        raise Refusal("no_words", message % {"path": path})
    if len(words) > MAX_WORDS:
        message = _("%(path)s has %(count)s words of five letters. The most is %(most)s.")
        raise Refusal("too_many", message % {"path": path, "count": len(words), "most": MAX_WORDS})
    return words, len(reading.clues) + len(reading.skipped) - len(words)
