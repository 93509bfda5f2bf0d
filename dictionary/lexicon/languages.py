"""The languages that can be played. Each is a folder with a `language.toml`, read on first use."""

import lzma
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from dictionary.lexicon import spelling
from dictionary.lexicon.word_lists import WordLists, in_order

DATA = Path(__file__).parent / "data"
DEFAULT = "en"
"""The language of whatever names none."""


class BadDeclaration(Exception):
    """A language's folder is not as it must be. The site does not start."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    folder: Path
    name: str
    """In English. Pages translate it."""
    alphabet: str
    """Its small letters, in order. A mark on any other letter is an accent, and is dropped."""
    keyboard: list[str]
    folding: Mapping[str, str] = field(default_factory=dict)
    """What stands for the letters that are neither in the alphabet nor merely accented."""
    sources: str = ""
    """The credit for its lists, which the word page shows."""
    lists_are_ready: bool = False
    """Whether its plain lists are folded and in order already, as packed ones must be."""
    games: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By a game's slug, whatever that game lets a language choose."""

    def __post_init__(self) -> None:
        if sorted("".join(self.keyboard)) != sorted(set(self.alphabet)):
            raise ValueError("the keyboard must hold each letter of the alphabet once")
        if any(len(c.upper()) != 1 or c == c.upper() for c in self.alphabet):
            raise ValueError("the alphabet must be small letters that each have one capital")

    def fold(self, text: str) -> str:
        """Lower case, a character a tile: LÁPIZ is lapiz, CŒUR is coeur, and ARAÑA keeps its ñ."""
        if text.isascii():
            return spelling.tidy(text)
        return "".join(
            char if char in self.alphabet + " " else self.folding.get(char) or spelling.fold(char)
            for char in spelling.tidy(text)
        )

    def spells(self, folded: str) -> bool:
        return set(folded) <= set(self.alphabet)

    def normalise(self, text: str) -> str | None:
        """The word or phrase that `text` spells, or None if it cannot be one in this language."""
        word = self.fold(text)
        is_spelt = all(part and self.spells(part) for part in re.split("[ '-]", word))
        return word if is_spelt and len(word) <= spelling.MAX_WORD_LENGTH else None

    def setting(self, game: str, key: str, default: Any = None) -> Any:
        return self.games.get(game, {}).get(key, default)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists() or (self.folder / f"{name}.xz").exists()

    def text(self, name: str) -> str:
        """A file of the folder, which may be packed as NAME.xz. A missing one is empty."""
        if (packed := self.folder / f"{name}.xz").exists():
            # Unpacking releases the interpreter's lock, so other tables play on.
            return lzma.decompress(packed.read_bytes()).decode()
        return (self.folder / name).read_text("utf-8-sig") if self.has(name) else ""

    @cached_property
    def words(self) -> WordLists:
        return WordLists(self._list)

    def _list(self, name: str) -> str:
        text = self.text(name)
        if self.lists_are_ready or (self.folder / f"{name}.xz").exists():
            return text
        words = map(self.fold, text.splitlines())
        return in_order(word for word in words if word and self.spells(word))

    @property
    def typing(self) -> dict[str, Any]:
        """What a board needs to draw a keyboard and to fold what is typed: see `alphabet.js`."""
        return {
            "code": self.code,
            "name": self.name,
            "alphabet": self.alphabet,
            "keyboard": self.keyboard,
            "folding": dict(self.folding),
        }


@cache
def installed() -> Mapping[str, Language]:
    """By code: English, and then the others by name. An operator's folder replaces a built-in."""
    roots = [DATA, *map(Path, filter(None, [os.environ.get("PWUCA_LANGUAGES_DIR")]))]
    if not roots[-1].is_dir():
        raise BadDeclaration(f"PWUCA_LANGUAGES_DIR names {roots[-1]}, which is no folder.")
    paths = {path.parent.name: path for root in roots for path in root.glob("*/language.toml")}
    found = sorted(map(_declared, paths.values()), key=lambda one: (one.code != DEFAULT, one.name))
    return {language.code: language for language in found}


def get(code: str) -> Language:
    return installed()[code]


def closest(locale: str | None) -> Language:
    """For someone who reads the site in `locale`, such as `es` or `de-at`."""
    return installed().get((locale or "").lower().partition("-")[0]) or get(DEFAULT)


def _declared(path: Path) -> Language:
    code = path.parent.name
    try:
        if not re.fullmatch("[a-z]{2}", code):
            raise ValueError("the folder's name must be a language code of two letters, such as pt")
        return Language(code, path.parent, **tomllib.loads(path.read_text("utf-8-sig")))
    except (TypeError, ValueError) as error:
        raise BadDeclaration(f"{path} does not declare a language: {error}") from None
