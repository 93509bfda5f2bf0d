"""Builds the English lists in dictionary/lexicon/data/en from their public sources.

apt-get install scowl
npm install --prefix FOLDER word-list cuss naughty-words
python scripts/build_english.py FOLDER/node_modules
"""

import argparse
import json
import re
import shutil
import unicodedata
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).parent.parent / "dictionary" / "lexicon" / "data" / "en"
EDITS = Path(__file__).parent / "english_edits"
SPELLINGS = ["english", "american", "british", "british_z"]
VARIANTS = ["variant_1", "variant_2", "british_variant_1", "british_variant_2"]
SIZES = [20, 35, 50, 70, 80]


def edits(name: str) -> set[str]:
    lines = (EDITS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def plain_words(entries: Iterable[str]) -> set[str]:
    """Entries without accents. Capitals mark names, and apostrophes possessives: both go."""
    folded = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", e)) for e in entries)
    return {word for word in folded if re.fullmatch("[a-z]{2,}", word)}


def scowl_sizes(folder: Path, short_words: set[str]) -> dict[str, int]:
    """Each word with the smallest of SIZES that holds it."""
    sizes: dict[str, int] = {}
    for spelling in SPELLINGS + VARIANTS + ["variant_3"]:
        for path in folder.glob(f"{spelling}-words.*"):
            # An unusual spelling of a common word is not itself common.
            floor = 0 if spelling in SPELLINGS else 70 if spelling in VARIANTS else 80
            level = max(int(path.suffix[1:]), floor)
            if level > SIZES[-1]:
                continue
            size = next(size for size in SIZES if size >= level)
            for word in plain_words(path.read_text(encoding="utf-8").split()):
                # SCOWL's shortest entries include abbreviations.
                if len(word) > 3 or word in short_words:
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def with_inflections(stems: set[str], known: Iterable[str]) -> set[str]:
    forms = {
        base + ending
        for stem in stems
        for base, endings in [
            (stem, ["es"] if stem.endswith(("s", "x", "ch", "sh")) else ["s"]),
            (stem.removesuffix("e"), ["ed", "ing"] if len(stem) > 3 else []),
            (stem + stem[-1], ["ed", "ing"]),
            (stem[:-1], ["ies"] if stem.endswith("y") else []),
        ]
        for ending in endings
    }
    return stems | forms.intersection(known)


def write(name: str, words: Iterable[str]) -> None:
    ordered = sorted(words, key=lambda word: (len(word), word))
    (DATA / name).write_text("".join(f"{w}\n" for w in ordered), encoding="ascii", newline="\n")
    print(f"{name}: {len(ordered)} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    args = parser.parse_args()
    modules: Path = args.node_modules
    DATA.mkdir(exist_ok=True)

    short_words = set((modules / "word-list/words.txt").read_text(encoding="utf-8").split())
    sizes = scowl_sizes(args.share / "dict/scowl", short_words) | dict.fromkeys(edits("added"), 50)
    for size in SIZES:
        write(f"size-{size}.txt", (word for word in sizes if sizes[word] == size))
    write("tiles.txt", (plain_words(short_words) | edits("tiles")) - sizes.keys())

    cuss = re.findall(r"^  (\w+): 2", (modules / "cuss/index.js").read_text("utf-8"), re.MULTILINE)
    naughty = plain_words(json.loads((modules / "naughty-words/en.json").read_text("utf-8")))
    innocent = edits("innocent")
    blatant = with_inflections((naughty | edits("slurs")) - innocent, sizes) - innocent
    doubtful = with_inflections((plain_words(cuss) | edits("unpleasant")) - innocent, sizes)
    write("offensive.txt", (blatant | doubtful) - innocent)
    write("unfit-names.txt", blatant - with_inflections(edits("names"), sizes))

    for name, source in {
        "scowl": args.share / "doc/scowl/copyright",
        "word-list": modules / "word-list/license",
        "cuss": modules / "cuss/license",
        "naughty-words": modules / "naughty-words/LICENSE",
    }.items():
        shutil.copyfile(source, DATA / f"NOTICE-{name}")


if __name__ == "__main__":
    main()
