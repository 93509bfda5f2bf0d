"""Builds the word vectors of the Codewords computer players, in dictionary/lexicon/data.

apt-get install scowl wordnet-base
pip install sentence-transformers wordfreq==3.1.1
python -m scripts.build_codewords_vectors [--cache FILE.npz]

The model reads each word by itself, which leaves it apt to link words by their spelling and blind
to second meanings. So each word is moved towards the words of its WordNet definitions. The result
is cut to its main directions and stored in bytes.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from wordfreq import top_n_list, zipf_frequency

from dictionary.lexicon import english, topics
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_vectors import FOLDER, Floats, unit
from dictionary.lexicon.wordnet_files import SenseRow, read_lemmas, read_senses

EDITS = Path(__file__).parent / "codewords_edits"
MODEL = "sentence-transformers/all-mpnet-base-v2"
WORD_COUNT = 26_000
DIMENSIONS = 192
HINT_ZIPF = 3.0
DEFINITION_WEIGHT = 0.5

Senses = dict[str, list[SenseRow]]


def listed(name: str) -> list[str]:
    lines = (EDITS / name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def names(share: Path) -> set[str]:
    paths = (share / "dict/scowl").glob("english-*.[1-5]?")
    texts = (
        path.read_text("utf-8") for path in paths if path.stem.endswith(("upper", "proper-names"))
    )
    return {fold(name) for text in texts for name in text.split()}


def choose_words(share: Path, senses: Senses) -> tuple[list[str], list[str]]:
    """The words that the game master may say, and the others that are understood."""
    frequent = [word for word in top_n_list("en", 90_000) if word.isascii() and word.isalpha()]
    inflected = read_lemmas(share / "wordnet", senses, frequent)
    spelt = names(share).union(english.words_up_to(70))
    cards = [
        *card_words("en"),
        *(word for slug in topics.NAMES for word, _ in topics.entries(slug)),
    ]
    # An inflected form is read as its root, unless it has a meaning of its own, as GLASSES has.
    plain = (
        w for w in frequent if w in spelt and len(w) > 1 and (w in senses or w not in inflected)
    )
    words = list(dict.fromkeys([*cards, *listed("also_known.txt"), *plain]))[:WORD_COUNT]
    common = set(english.words_up_to(35)) - english.offensive_words()
    common -= set(listed("never_hinted.txt"))
    hints = {
        word
        for word in common.intersection(words)
        if len(word) > 2
        and zipf_frequency(word, "en") >= HINT_ZIPF
        and is_content_word(senses.get(word, []), inflected.get(word, []))
    }
    return sorted(hints), sorted(set(words) - hints)


def is_content_word(senses: Sequence[SenseRow], lemmas: Sequence[tuple[str, str]]) -> bool:
    parts = {sense["part_of_speech"] for sense in senses}
    is_plural = any(part == "noun" for _, part in lemmas)
    return not is_plural and bool(parts & ({"noun"} if lemmas else {"noun", "verb", "adjective"}))


def embed(words: Sequence[str], cache: Path | None) -> Floats:
    known: dict[str, Floats] = {}
    if cache and cache.exists():
        with np.load(cache) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if new := [word for word in words if word not in known]:
        model = SentenceTransformer(MODEL, device="cpu")
        # Batches of one length need no padding, which would double the time.
        for length in {len(tokens) for tokens in model.tokenizer(new)["input_ids"]}:
            alike = [word for word in new if len(model.tokenizer(word)["input_ids"]) == length]
            known.update(zip(alike, model.encode(alike, batch_size=256), strict=True))
        if cache:
            np.savez(cache, words=list(known), vectors=np.stack(list(known.values())))
    return np.stack([known[word] for word in words])


def project(vectors: Floats, hint_count: int, dimensions: int, whitening: float = 0) -> Floats:
    """Unit vectors in the main directions. A `whitening` of 0.5 would weigh those equally."""
    # Names and rare words would spend directions on spelling, so only the hints choose them.
    centred = vectors - vectors[:hint_count].mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(centred[:hint_count], rowvar=False))
    return unit(centred @ (directions[:, -dimensions:] / variances[-dimensions:] ** whitening))


def definition_vectors(words: Sequence[str], vectors: Floats, senses: Senses) -> Floats:
    """For each word, the sum of the words that define it. Zeros if WordNet lacks it."""
    rows = {word: row for row, word in enumerate(words)}
    zipfs = np.array([zipf_frequency(word, "en") for word in words])
    # THE and OF say nothing, and other very common words little.
    weights = np.where(zipfs < 5.8, np.minimum(1, (6 - zipfs) / 2), 0)
    sums = np.zeros_like(vectors)
    for word, row in rows.items():
        ranks: Counter[str] = Counter()
        for sense in senses.get(word, []):
            part = sense["part_of_speech"]
            ranks[part] += 1
            tokens = re.findall("[a-z]{3,}", sense["definition"].lower())
            read = (rows.get(token, rows.get(token.removesuffix("s"))) for token in tokens)
            if used := [at for at in read if at is not None and at != row and weights[at]]:
                # Cards are read as nouns, and in their commonest senses first.
                share = (1 if "noun" in part else 0.6) / ranks[part] ** 0.7 / len(used) ** 0.5
                sums[row] += share * weights[used] @ vectors[used]
    sums, is_defined = unit(sums), sums.any(axis=1)
    sums[is_defined] -= sums[is_defined].mean(axis=0)
    return sums


def in_bytes(vectors: Floats) -> NDArray[np.int8]:
    scaled: Floats = vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)
    return scaled.round().astype(np.int8)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the word vectors of Codewords.")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--cache", type=Path, help="an .npz file that keeps the model's answers")
    arguments = parser.parse_args()
    senses = read_senses(arguments.share / "wordnet")
    hints, others = choose_words(arguments.share, senses)
    print(f"{len(hints)} hints and {len(others)} other words", flush=True)
    alone = project(embed(hints + others, arguments.cache), len(hints), 2 * DIMENSIONS, 0.25)
    blend = alone + DEFINITION_WEIGHT * definition_vectors(hints + others, alone, senses)
    FOLDER.mkdir(exist_ok=True)
    np.save(FOLDER / "vectors.npy", in_bytes(project(blend, len(hints), DIMENSIONS)))
    for name, words in (("hints.txt", hints), ("others.txt", others)):
        (FOLDER / name).write_text("".join(word + "\n" for word in words), "utf-8")


if __name__ == "__main__":
    main()
