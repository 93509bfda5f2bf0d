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
    known, agreed, fits = [], [], []
    for turn in turns:
        cards = turn["cards"].split(",")
        is_picked = np.isin(cards, turn["picked"].split(","))
        cosines = vectors.directions(cards) @ vectors.directions([turn["hint"]])[0]
        known.append(vectors.knows(turn["hint"]))
        agreed.append(known[-1] and bool(is_picked[cosines.argmax()]))
        pulls = np.exp(cosines / DOUBTS[:, None])
        # A pick that is not among the cards says nothing about any doubt.
        chances = pulls[:, is_picked].sum(axis=1) / pulls.sum(axis=1)
        fits.append(np.log(chances) if is_picked.any() else chances)
    print(f"{len(turns)} turns, with standard errors")
    print(f"our nearest card is the person's pick: {share(agreed)}")
    print(f"unknown hints: {share([not each for each in known])}")
    print(f"the likeliest doubt: {DOUBTS[np.sum(fits, axis=0).argmax()]:.3f}")
    for number, fold in enumerate(np.array_split(np.arange(len(turns)), 5), 1):
        doubt = DOUBTS[np.delete(fits, fold, axis=0).sum(axis=0).argmax()]
        print(f"  fifth {number}: {share([agreed[at] for at in fold])}; without it, {doubt:.3f}")


if __name__ == "__main__":
    main()
