"""Five Letters' guess chooser against choosing by entropy, and the time that a review takes.

Usage: python -m benchmarks.fiveletters_chooser [ANSWERS_FILE GUESSES_FILE]
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from dictionary.lexicon import five_letters
from games.bots.fiveletters import review
from games.bots.fiveletters.chooser import Chooser
from games.rules.fiveletters.model import LANGUAGE_NAMES

ORDINARY = [["house", "train", "panic", "cynic"]]
# Guesses that tell next to nothing leave the largest searches.
_WILD = "fuzzy jiffy mummy puppy kudzu vivid whizz buggy queue mamma yummy pzazz geese"
WILD = [_WILD.split()[first : first + 6] for first in range(8)]


def measure(
    name: str, answers: Iterable[str], guesses: Iterable[str], hard_mode: bool = False
) -> None:
    tries = 6 if hard_mode else None
    for method, settings in {"chooser": {}, "entropy": {"width": 0}}.items():
        began = process_time()
        chooser = Chooser(answers, guesses, **settings)
        start = chooser.start(tries=tries, hard_mode=hard_mode)
        counts = chooser.play_all(start)
        print(
            f"{name}, {method}: {chooser.choose(start).word}, "
            f"mean {sum(counts.elements()) / counts.total():.4f}, max {max(counts)}, "
            f"{process_time() - began:.1f} s"
        )


def time_reviews() -> None:
    games = {"first review": ORDINARY, "later review": ORDINARY, "eight wild players": WILD}
    with TemporaryDirectory() as folder:
        for name, players in games.items():
            guesses = [[{"word": word, "version": 0} for word in words] for words in players]
            record = {"options": {}, "answer": "cynic", "guesses": guesses, "denied": []}
            began = process_time()
            review(record, Path(folder))
            print(f"{name}: {process_time() - began:.1f} s")


def main() -> None:
    if files := sys.argv[1:]:
        answers, guesses = (Path(file).read_text("utf-8").lower().split() for file in files)
        measure("files", answers, guesses)
        return
    for language in LANGUAGE_NAMES:
        lists = five_letters.answers(language), five_letters.suggestions(language)
        measure(language, *lists)
        measure(f"{language}, hard mode", *lists, hard_mode=True)
    time_reviews()


if __name__ == "__main__":
    main()
