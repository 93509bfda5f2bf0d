"""How well the English vectors read people's hints, and the guesser that best fits people's picks.

python -m benchmarks.codewords_people TURNS.tsv

The file has the columns `hint`, `picked` and `cards`, with commas between words.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

from dictionary.lexicon import word_vectors

DOUBTS = np.arange(0.03, 0.15, 0.005)


def share(hits: list[bool]) -> str:
    mean = float(np.mean(hits))
    return f"{mean:.1%} ± {(mean * (1 - mean) / len(hits)) ** 0.5:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Codewords vectors against people.")
    parser.add_argument("turns", type=Path)
    with parser.parse_args().turns.open(encoding="utf-8", newline="") as file:
        turns = list(csv.DictReader(file, delimiter="\t"))
    vectors = word_vectors.built_in()
    agreed, fits, boldness = [], [], []
    for turn in turns:
        cards = turn["cards"].split(",")
        is_picked = np.isin(cards, turn["picked"].split(","))
        cosines = vectors.directions(cards) @ vectors.directions([turn["hint"]])[0]
        agreed.append(vectors.knows(turn["hint"]) and bool(is_picked[cosines.argmax()]))
        if vectors.knows(turn["hint"]) and is_picked.sum() == 1:
            pulls = np.exp(cosines / DOUBTS[:, None])
            chances = pulls / pulls.sum(axis=1, keepdims=True)
            fits.append(np.log(chances[:, is_picked.argmax()]))
            boldness.append((chances.max(axis=1), agreed[-1]))
    hints = [turn["hint"] for turn in turns]
    print(f"{len(turns)} turns, with standard errors")
    print(f"our nearest card is one that the person picked: {share(agreed)}")
    print(f"unknown hints: {share([not vectors.knows(hint) for hint in hints])}")
    print(f"  or only guessed at: {share([not vectors.knows_surely(hint) for hint in hints])}")
    print(
        f"the likeliest doubt, on {len(fits)} single picks: {DOUBTS[np.sum(fits, 0).argmax()]:.3f}"
    )
    # Only the doubt is fitted here, so only the doubt can be cross-validated.
    foreseen = []
    for fold in np.array_split(np.arange(len(fits)), 5):
        best = np.delete(fits, fold, axis=0).sum(axis=0).argmax()
        foreseen += [boldness[at][0][best] for at in fold]
        print(f"  without one fifth: {DOUBTS[best]:.3f}")
    seen = share([was_nearest for _, was_nearest in boldness])
    print(f"on the fifths left out, it picks the nearest card in {np.mean(foreseen):.1%}")
    print(f"  and people in {seen}")


if __name__ == "__main__":
    main()
