"""Builds the five-letter lists in dictionary/lexicon/data from their public sources.

apt-get install wngerman wfrench
pip install wordfreq==3.1.1 simplemma==2.0.0
npm install --prefix FOLDER an-array-of-spanish-words an-array-of-french-words
python -m scripts.build_five_letters FOLDER/node_modules

Every five-letter form in a language's sources may be guessed: the file of guesses holds those
that the full list lacks, so build the lists first. An answer is a form that is its own
lemma and at least `min_zipf` common. The language's file in five_letter_edits then takes out the
words under `never_dealt`, and adds those under `added`. A review suggests neither the
`offensive` ones nor those under `never_suggested`.
"""

import argparse
import json
import tomllib
from collections.abc import Iterable
from pathlib import Path

import simplemma
from wordfreq import get_frequency_dict, zipf_frequency

from dictionary.lexicon import english, languages
from dictionary.lexicon.alphabets import Language, in_alphabet, to_tiles
from dictionary.lexicon.five_letters import LENGTH

DATA = Path(__file__).parent.parent / "dictionary" / "lexicon" / "data"
EDITS = Path(__file__).parent / "five_letter_edits"
SPANISH, FRENCH = "an-array-of-spanish-words", "an-array-of-french-words"


def fitting(words: Iterable[str], language: Language) -> set[str]:
    # Opening a ligature only lengthens a word, so longer ones need no folding.
    tiled = ((word, to_tiles(word, language)) for word in words if len(word) <= LENGTH)
    return {word for word, tiles in tiled if len(tiles) == LENGTH and in_alphabet(tiles, language)}


def source_words(language: Language, modules: Path, share: Path) -> list[str]:
    if language == "en":
        return english.words_up_to(80)
    if language == "de":
        # A capital after the first letter marks an abbreviation.
        return [w for w in (share / "dict/ngerman").read_text("utf-8").split() if w[1:].islower()]
    package = modules / (SPANISH if language == "es" else FRENCH)
    words: list[str] = json.loads((package / "index.json").read_text("utf-8"))
    return words + ((share / "dict/french").read_text("utf-8").split() if language == "fr" else [])


def common_lemmas(language: Language, forms: set[str], min_zipf: float) -> set[str]:
    if language == "en":
        forms = forms.intersection(english.words_up_to(35)) - english.offensive_words()
    if language == "es":
        # The Spanish source has no accents, so the spellings come from running text.
        written = fitting(get_frequency_dict("es"), "es")
        forms = {w for w in written if to_tiles(w, "es") in forms and simplemma.is_known(w, "es")}
    # A lemma with a capital is a name, except in German.
    case = str.lower if language == "de" else str
    return {
        word
        for word in forms
        if zipf_frequency(word, language) >= min_zipf
        and case(simplemma.lemmatize(word, language)) == case(word)
    }


def build(language: Language, modules: Path, share: Path) -> None:
    edits = tomllib.loads((EDITS / f"{language}.toml").read_text("utf-8"))
    forms = fitting(source_words(language, modules, share), language)
    listed = {to_tiles(word, language) for word in forms}
    guesses = listed | {to_tiles(word, language) for word in edits["added"]["guesses"].split()}
    added = edits["added"]["answers"].split()
    if unknown := [word for word in added if to_tiles(word, language) not in guesses]:
        raise SystemExit(f"{language}: added answers that cannot be guessed: {' '.join(unknown)}")

    unwanted = set(" ".join(edits["never_dealt"].values()).split())
    lemmas = common_lemmas(language, forms, edits["min_zipf"])
    wanted = [word for word in lemmas if word.lower() not in unwanted]
    # Where two spellings share their tiles, the later one stays: the commoner, or an added one.
    wanted.sort(key=lambda word: (zipf_frequency(word, language), word))
    answers = {to_tiles(word, language): word for word in wanted + added}

    write(language, "answers", (answers[tiles] for tiles in sorted(answers)))
    write(
        language,
        "guesses",
        sorted(guesses.difference(languages.get(language).words.of_length(LENGTH))),
    )
    offensive = f"{edits['never_dealt']['offensive']} {edits.get('never_suggested', '')}".split()
    write(language, "offensive", sorted({to_tiles(word, language) for word in offensive} & guesses))
    plain = sum(tiles.isascii() for tiles in answers)
    print(f"{language}: {len(answers)} answers ({plain} in A to Z), {len(guesses)} guesses")


def write(language: Language, name: str, words: Iterable[str]) -> None:
    (DATA / language).mkdir(exist_ok=True)
    text = "".join(f"{word}\n" for word in words)
    (DATA / language / f"five-{name}.txt").write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    args = parser.parse_args()
    for language in sorted(path.stem for path in EDITS.glob("*.toml")):
        build(language, args.node_modules, args.share)


if __name__ == "__main__":
    main()
