"""Builds the word vectors of the Codewords computer players, in dictionary/lexicon/data.

pip install sentence-transformers spacy wordfreq==3.1.1 simplemma==2.0.0
python -m spacy download es_core_news_md  # version 3.8.0; de_ and fr_ likewise
python -m spacy download en_core_web_lg; apt-get install scowl wordnet-base  # for English
python -m scripts.build_codewords_vectors [--cache FOLDER] [LANGUAGE...]

A sentence model reads each word by itself, which leaves it apt to link words by their spelling and
blind to second meanings. So its vector is joined to spaCy's, which comes from the company that the
word keeps, and an English word is also moved towards the words of its WordNet definitions. The
result is cut to its main directions and stored in bytes.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from wordfreq import top_n_list, zipf_frequency

from dictionary.lexicon import english, languages, topics
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_vectors import Floats, unit
from dictionary.lexicon.wordnet_files import SenseRow, read_lemmas, read_senses
from scripts.vector_words import is_headword, lemmas

EDITS = Path(__file__).parent / "codewords_edits"
MODEL = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORD_COUNT, RARER_COUNT, FAMILIAR_COUNT = 26_000, 26_000, 45_000
DIMENSIONS, INFLECTED_DIMENSIONS = 256, 128
HINT_ZIPF = 3.0
DEFINITION_WEIGHT = 0.5
MULTILINGUAL_WEIGHT = 0.7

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


def is_content_word(senses: Sequence[SenseRow], roots: Sequence[tuple[str, str]]) -> bool:
    parts = {sense["part_of_speech"] for sense in senses}
    is_plural = any(part == "noun" for _, part in roots)
    return not is_plural and bool(parts & ({"noun"} if roots else {"noun", "verb", "adjective"}))


def embed(name: str, words: Sequence[str], cache: Path | None) -> Floats:
    known: dict[str, Floats] = {}
    if cache and cache.exists():
        with np.load(cache) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if new := [word for word in words if word not in known]:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(name, device="cpu")
        # Batches of one length need no padding, which would double the time.
        lengths = dict(zip(new, map(len, model.tokenizer(new)["input_ids"]), strict=True))
        for length in set(lengths.values()):
            alike = [word for word in new if lengths[word] == length]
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


def pipeline(name: str) -> Any:
    return import_module(name).load(exclude=["parser", "ner", "lemmatizer"])


def static_vectors(nlp: Any, words: Sequence[str]) -> Floats:
    """Zeros for a word that spaCy lacks."""
    spelt = (word if nlp.vocab.has_vector(word) else word.capitalize() for word in words)
    return np.stack([nlp.vocab.get_vector(word) for word in spelt])


def evened(vectors: Floats, hint_count: int, dimensions: int) -> Floats:
    """With the strongest directions damped, so that two models weigh alike. Zeros stay zeros."""
    found: Floats = project(unit(vectors), hint_count, dimensions, 0.25)
    found[~vectors.any(axis=1)] = 0
    return found


def build_english(share: Path, cache: Path | None) -> None:
    senses, nlp = read_senses(share / "wordnet"), pipeline("en_core_web_lg")
    hints, others = choose_words(share, senses)
    chosen = {*hints, *others}
    frequent = [word for word in top_n_list("en", 90_000) if word.isascii() and word.isalpha()]
    inflected = read_lemmas(share / "wordnet", senses, frequent)
    rarer = [
        word
        for word in frequent
        if word not in chosen
        and len(word) > 2
        and (word in senses or word not in inflected)
        and (nlp.vocab.has_vector(word) or nlp.vocab.has_vector(word.capitalize()))
    ][:RARER_COUNT]
    words = hints + others + rarer
    # The sentence model makes little of a rare word but its spelling.
    familiar = chosen.union(top_n_list("en", FAMILIAR_COUNT))
    is_read = np.array([word in familiar for word in words])
    read = embed(MODEL, [word for word in words if word in familiar], cache)
    alone = np.zeros((len(words), 384), np.float32)
    alone[is_read] = evened(read, len(hints), 384)
    defined = unit(alone + DEFINITION_WEIGHT * definition_vectors(words, alone, senses))
    blend = np.hstack([defined, evened(static_vectors(nlp, words), len(hints), 290)])
    write("en", hints, others + rarer, project(blend, len(hints), DIMENSIONS), {})


def build_inflected(code: str, cache: Path | None) -> None:
    language, nlp = languages.get(code), pipeline(f"{code}_core_news_md")
    vocabulary, barred = lemmas(language), set(listed(f"never_hinted_{code}.txt"))
    spoken = vocabulary.spoken
    common = [
        word
        for word in spoken
        if len(word) > 2
        and word not in barred
        and is_headword(spoken[word], code)
        and HINT_ZIPF <= zipf_frequency(word, code) < 5.7
        and language.words.size_of(language.fold(word), 35)
        and not language.words.is_offensive(language.fold(word))
        and nlp.vocab.has_vector(spoken[word])
    ]
    tagged = zip(common, nlp.pipe(spoken[word] for word in common), strict=True)
    hints = sorted(word for word, text in tagged if text[0].pos_ in ("NOUN", "VERB", "ADJ"))
    others = sorted(spoken.keys() - set(hints))
    texts = [spoken[word] for word in hints + others]
    read = evened(embed(MULTILINGUAL_MODEL, texts, cache), len(hints), 256)
    # This small model makes little but spelling of a word that it has to read in pieces.
    tokenizer = import_module("transformers").AutoTokenizer.from_pretrained(MULTILINGUAL_MODEL)
    pieces = np.array([[len(tokenizer.tokenize(text))] for text in texts], np.float32)
    company = evened(static_vectors(nlp, texts), len(hints), 256)
    blend = np.hstack([read * MULTILINGUAL_WEIGHT / pieces, company])
    write(code, hints, others, project(blend, len(hints), INFLECTED_DIMENSIONS), vocabulary.forms)


def write(
    code: str, hints: list[str], others: list[str], vectors: Floats, forms: dict[str, str]
) -> None:
    folder = languages.get(code).folder / "vectors"
    folder.mkdir(exist_ok=True)
    np.save(folder / "vectors.npy", in_bytes(vectors))
    lines = {word: word for word in hints + others}
    for form, word in sorted(forms.items()):
        lines[word] += f" {form}"
    for name, words in (("hints.txt", hints), ("others.txt", others)):
        (folder / name).write_text("".join(lines[word] + "\n" for word in words), "utf-8")
    print(f"{code}: {len(hints)} hints, {len(others)} other words, {len(forms)} forms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the word vectors of Codewords.")
    parser.add_argument("language", nargs="*", default=["en", "es", "de", "fr"])
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the models' answers")
    arguments = parser.parse_args()
    if arguments.cache:
        arguments.cache.mkdir(parents=True, exist_ok=True)
    for code in arguments.language:
        cache = arguments.cache / f"{code}.npz" if arguments.cache else None
        if code == "en":
            build_english(arguments.share, cache)
        else:
            build_inflected(code, cache)


if __name__ == "__main__":
    main()
