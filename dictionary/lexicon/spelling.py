"""One spelling for each way of typing a word."""

import re
import unicodedata
from typing import Literal

MAX_WORD_LENGTH = 60

_LOOKABLE = re.compile(r"[a-z]+(?:[ '-][a-z]+)*")
_PIECE = re.compile(r"\s+|\S{1,250}")
_PUNCTUATION = str.maketrans({"’": "'", "‐": "-", "‑": "-", "–": "-"})
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss"})


def tidy(text: str) -> str:
    """Lower case, composed accents, single spaces and no invisible characters."""
    if not text.isascii():
        visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = _normalised("NFC", visible).translate(_PUNCTUATION)
    return " ".join(text.lower().split())


def fold(text: str) -> str:
    """`tidy`, without accents and with ligatures opened."""
    decomposed = _normalised("NFKD", tidy(text).translate(_LIGATURES))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def normalise(text: str) -> str | None:
    """The English word or phrase that `text` spells, or None if it cannot be one."""
    word = fold(text)
    return word if len(word) <= MAX_WORD_LENGTH and _LOOKABLE.fullmatch(word) else None


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Unicode normalisation, done in pieces since it is quadratic on a run of accents."""
    if len(text) <= MAX_WORD_LENGTH:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))
