"""How long PWUCA's rounds are in each language, for each list and shortest word.

Usage: python -m benchmarks.pwuca_rounds [ROUNDS [LANGUAGE...]]
"""

import statistics
import sys
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.pwuca_bots import play
from dictionary.lexicon import languages

CASUAL = 0


def measure(code: str, name: str, min_length: int, rounds: int, folder: Path) -> str:
    options = {"language": code, "dictionary": name, "min_length": min_length}
    games = (play((CASUAL, CASUAL), 1, str(seed), folder, **options) for seed in range(rounds))
    endings = [list(game)[-1].events[-1] for game in games]
    lengths = [len(ending["fragment"]) for ending in endings]
    completed = [ending["word"] for ending in endings if ending["reason"] == "completed"]
    rare = [word for word in completed if not languages.get(code).words.is_listed(word, "everyday")]
    return (
        f"{code} {name:8} {min_length}: {statistics.mean(lengths):.1f} letters, "
        f"{sum(length <= 5 for length in lengths) / rounds:.0%} over by the fifth, "
        f"{len(rare) / rounds:.0%} lost to a word beyond the everyday list"
    )


def main(rounds: str = "400", *codes: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for case in product(codes or languages.installed(), ("everyday", "standard"), (4, 5, 6)):
            print(measure(*case, int(rounds), Path(folder)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
