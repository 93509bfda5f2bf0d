"""Builds the Spanish, German and French lists in dictionary/lexicon/data from public sources.

apt-get install wngerman wfrench hunspell hunspell-es hunspell-fr-classical
pip install wordfreq==3.1.1 simplemma==2.0.0 german-nouns==1.2.5
npm install --prefix FOLDER an-array-of-spanish-words an-array-of-french-words
python -m scripts.build_lists FOLDER/node_modules [LANGUAGE...]

A form's tier follows how often it is written, and how often its lemma is. No frequency is kept.
The language's file in list_edits puts the words under `added` among the common ones and takes
out those under `removed`. The block list is every form of the lemmas under `offensive`, and every
word that holds one of `offensive_parts`, less those under `innocent`.
"""

import argparse
import lzma
import math
import re
import shutil
import tomllib
from collections import defaultdict
from pathlib import Path

import simplemma
from wordfreq import get_frequency_dict

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from dictionary.lexicon.word_lists import SIZES, in_order
from scripts import list_sources

EDITS = Path(__file__).parent / "list_edits"
# For each tier but the last, pairs of Zipf values: a form belongs if it and its lemma reach one.
TIERS = {
    20: [(3.6, 0.0)],
    35: [(2.8, 0.0)],
    50: [(2.2, 0.0), (1.2, 3.2)],
    70: [(1.2, 0.0), (0.0, 2.4)],
}
ENGLISH_SHARE = 0.01
"""About this much of any language's running text is English, which would promote its homographs."""
NO_NAME_IS_AS_COMMON = 5.7
MAX_LENGTH = 30


def zipf(frequency: float) -> float:
    return math.log10(frequency) + 9 if frequency > 1e-9 else 0


def frequencies(language: Language) -> tuple[dict[str, float], dict[str, str]]:
    """Of each folded word: its frequency, and its commonest spelling."""
    english = get_frequency_dict("en")
    counts: dict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}
    for word, frequency in get_frequency_dict(language.code).items():  # Commonest first.
        folded = language.fold(word)
        counts[folded] += max(0, frequency - ENGLISH_SHARE * english.get(word, 0))
        spellings.setdefault(folded, word)
    return counts, spellings


def lemmas_of(
    language: Language, sources: set[str], written: dict[str, str]
) -> dict[str, set[str]]:
    """Each folded word, with the folded lemmas of its spellings that the lemmatiser knows."""
    found: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        word = language.fold(source)
        has_vowel = re.search("[aeiouyäöü]", word)
        if 2 <= len(word) <= MAX_LENGTH and language.spells(word) and has_vowel:
            spellings = {source}
            if language.code == "es":
                # The Spanish source has no accents, and the lemmatiser needs them.
                places = [at for at in range(len(word)) if word[at] in "aeiou"][-3:]
                spellings |= {written.get(word, source)} | {
                    word[:at] + "áéíóú"["aeiou".index(word[at])] + word[at + 1 :] for at in places
                }
            known = (each for each in spellings if simplemma.is_known(each, language.code))
            lemmas = (simplemma.lemmatize(each, language.code) for each in known)
            found[word] |= set(map(language.fold, lemmas))
    return found


def discount_names(counts: dict[str, float], lemmas: dict[str, set[str]], names: set[str]) -> None:
    """Take a word that spells a name to be little commoner than its lemma's other forms."""
    of_others: dict[str, float] = defaultdict(float)
    for word in lemmas.keys() - names:
        for lemma in lemmas[word]:
            of_others[lemma] = max(of_others[lemma], counts[word])
    for word in lemmas.keys() & names:
        if zipf(counts[word]) < NO_NAME_IS_AS_COMMON:
            others = max(of_others[lemma] for lemma in (word, *lemmas[word]))
            counts[word] = min(counts[word], 3 * others)


def build(language: Language, modules: Path, share: Path) -> None:
    text = (EDITS / f"{language.code}.toml").read_text("utf-8")
    edits = defaultdict(
        set, {key: set(words.split()) for key, words in tomllib.loads(text).items()}
    )
    counts, written = frequencies(language)
    source = list_sources.READERS[language.code](modules, share)
    lemmas = lemmas_of(language, source.words, written)
    doubtful = lemmas.keys() - set(map(language.fold, source.words - source.doubtful))
    english = get_frequency_dict("en")
    # Half the dictionary names some village. The names that matter are written abroad too.
    names = {n for n in map(language.fold, source.names) if english.get(n, 0) > counts[n] / 20}
    discount_names(counts, lemmas, names)

    def size_of(word: str) -> int:
        own = zipf(counts[word])
        family = max((zipf(counts[lemma]) for lemma in lemmas[word]), default=0)
        size = next(
            (
                size
                for size, pairs in TIERS.items()
                if any(own >= a and family >= b for a, b in pairs)
            ),
            SIZES[-1],
        )
        if word in doubtful:
            # The shorter it is, the likelier that running text means something else by it.
            size = max(size, 80 if len(word) < 4 else 70 if len(word) < 6 else 50)
        is_foreign = not lemmas[word] and english.get(word, 0) > counts[word]
        return max(size, 70) if is_foreign else size

    sizes = {word: size_of(word) for word in lemmas.keys() - edits["removed"]}
    # Long compounds that nobody writes would swell PWUCA's tables.
    sizes = {w: size for w, size in sizes.items() if counts[w] or len(w) < 13 or w not in doubtful}
    sizes |= {word: min(35, sizes.get(word, 35)) for word in edits["added"]}
    for size in SIZES:
        words = [word for word, own in sizes.items() if own == size]
        packed = lzma.compress(in_order(words).encode(), preset=6)
        (language.folder / f"size-{size}.txt.xz").write_bytes(packed)
        print(f"{language.code} size-{size}: {len(words)} words, {len(packed)} bytes")

    rude = {
        word
        for word in sizes
        if not edits["offensive"].isdisjoint([word, word.removesuffix("s"), *lemmas[word]])
        or any(part in word for part in edits["offensive_parts"])
    }
    blocked = in_order((rude | edits["offensive"]) - edits["innocent"])
    (language.folder / "offensive.txt").write_text(blocked, "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("language", nargs="*", default=list(list_sources.READERS))
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    args = parser.parse_args()
    for code in args.language:
        build(languages.get(code), args.node_modules, args.share)
    for notice, source in list_sources.notices(args.node_modules, args.share).items():
        shutil.copyfile(source, languages.DATA / notice)


if __name__ == "__main__":
    main()
