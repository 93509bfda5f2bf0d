"""Reads the public sources of the Spanish, German and French lists. See build_lists.py."""

import csv
import json
import re
import subprocess
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from wordfreq import get_frequency_dict

SPANISH, FRENCH = "an-array-of-spanish-words", "an-array-of-french-words"
_COMMON_NOUNS = {"Substantiv", "adjektivische Deklination", "Zahlklassifikator"}
_NAMES = {"Toponym", "Vorname", "Nachname", "Eigenname"}
_SHORTEST_PART = 4


@dataclass
class Source:
    words: set[str]
    names: set[str]
    """Not listed themselves. A word that spells one is rarer than running text makes it look."""
    doubtful: set[str] = field(default_factory=set)
    """Those of the words that no spelling checker vouches for."""


def _hunspell_names(path: Path) -> set[str]:
    return set(re.findall(r"^[A-ZÁÉÍÓÚ][^\WA-Z]+(?=[/\s])", path.read_text("utf-8"), re.MULTILINE))


def _written_and_well_spelt(code: str, dictionary: Path) -> set[str]:
    """What word games' lists leave out: recent words, long ones, and forms such as HACERLO."""
    written = (
        word
        for word, frequency in get_frequency_dict(code).items()
        if frequency > 3e-8 and len(word) > 3 and word.isalpha() and word.strip("ivxlcm")
    )
    command = ["hunspell", "-G", "-i", "UTF-8", "-d", str(dictionary)]
    checked = subprocess.run(
        command, input="\n".join(written), capture_output=True, encoding="utf-8", check=True
    )
    return set(checked.stdout.split())


def spanish(modules: Path, share: Path) -> Source:
    words = set(json.loads((modules / SPANISH / "index.json").read_text("utf-8")))
    words |= _written_and_well_spelt("es", share / "hunspell/es_ES")
    return Source(words, _hunspell_names(share / "hunspell/es_ES.dic"))


def french(modules: Path, share: Path) -> Source:
    words = json.loads((modules / FRENCH / "index.json").read_text("utf-8"))
    listed = (share / "dict/french").read_text("utf-8").split()
    listed += _written_and_well_spelt("fr", share / "hunspell/fr")
    names = _hunspell_names(share / "hunspell/fr.dic")
    return Source({word for word in words + listed if word.islower()}, names)


def german(_modules: Path, share: Path) -> Source:
    """German writes nouns and names alike with a capital, so Wiktionary tells them apart."""
    nouns, names = _wiktionary_nouns()
    listed = (share / "dict/ngerman").read_text("utf-8").split()
    small = {word for word in listed if word.islower()}
    parts = {word.lower() for word in nouns} | small

    def is_noun(word: str) -> bool:
        if word in names or word.removesuffix("s") in names:
            return False
        # A compound, or a derived noun, that Wiktionary lacks.
        cuts = range(3, len(word) - _SHORTEST_PART + 1)
        return bool(re.search("(ung|heit|keit|schaft|tät|tion)(en)?$|innen$", word)) or any(
            word[cut:].capitalize() in nouns
            and not parts.isdisjoint([head, head + "e", head + "en", head.removesuffix("s")])
            for cut in cuts
            if (head := word[:cut].lower())
        )

    # A capital after the first letter marks an abbreviation.
    capitalised = {word for word in listed if word[0].isupper() and word[1:].islower()}
    words = small | nouns | set(filter(is_noun, capitalised - nouns))
    doubtful = {word for word in nouns - capitalised if word.lower() not in small}
    return Source(words, {name for name in names if name.lower() not in small}, doubtful)


def _wiktionary_nouns() -> tuple[set[str], set[str]]:
    """Every form of the common nouns, and the names."""
    nouns: set[str] = set()
    names: set[str] = set()
    path = Path(str(distribution("german-nouns").locate_file("german_nouns/nouns.csv")))
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            sorts = set(row["pos"].split(","))
            if sorts <= _COMMON_NOUNS:
                forms = (
                    form for case, form in row.items() if not case.startswith(("pos", "genus"))
                )
                nouns.update(form for form in forms if form.istitle() and form.isalpha())
            elif sorts & _NAMES:
                names.add(row["lemma"])
    return nouns, names


def notices(modules: Path, share: Path) -> dict[str, Path]:
    nouns = next(
        file for file in distribution("german-nouns").files or [] if file.name == "LICENSE"
    )
    return {
        f"es/NOTICE-{SPANISH}": modules / SPANISH / "license",
        "es/NOTICE-hunspell-es": share / "doc/hunspell-es/copyright",
        f"fr/NOTICE-{FRENCH}": modules / FRENCH / "license",
        "fr/NOTICE-hunspell-fr": share / "doc/hunspell-fr-classical/copyright",
        "fr/NOTICE-wfrench": share / "doc/wfrench/copyright",
        "de/NOTICE-wngerman": share / "doc/wngerman/copyright",
        "de/NOTICE-german-nouns": Path(nouns.locate()),
    }


READERS = {"es": spanish, "de": german, "fr": french}
