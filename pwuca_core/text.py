"""Making people's text safe to store and to compare."""

import re
import unicodedata
from functools import cache
from typing import Literal

# Letters and marks by category that draw nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d"
_MAX_MARKS = 30  # As in Unicode's stream-safe text.
_SAME_SHAPE = str.maketrans({"0": "o", "1": "l", "i": "l", "ı": "l", "_": " ", "-": " ", ".": " "})


def one_line(text: str) -> str:
    """`text` with single spaces, and no control, direction or invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS  # Emoji and Persian need them.
        or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANKS)
    )
    return normalized("NFC", "".join(kept)).strip(" " + _JOINERS)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Without the marks past the 30th on one letter: normalising a run of them is quadratic."""
    if text.isascii():
        return text
    marks = "".join(char for char in set(text) if _starts_with_a_mark(char))
    if marks:
        text = re.sub(f"([{marks}]{{{_MAX_MARKS}}})[{marks}]+", r"\1", text)
    return unicodedata.normalize(form, text)


def _starts_with_a_mark(char: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", char)[0]))


def latinised(text: str) -> str:
    """`text` with accents dropped, and look-alikes from other scripts as the ASCII they mimic."""
    decomposed = normalized("NFKD", one_line(text))
    return "".join(
        _ascii_twin(char) for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf")
    )


def name_key(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    key = latinised(latinised(name).casefold()).casefold().translate(_SAME_SHAPE)
    return re.sub(" +", " ", key.replace("rn", "m").replace("vv", "w")).strip()


@cache
def _ascii_twin(char: str) -> str:
    if char.isascii():
        return char
    # The table is large, so it loads only once a name needs it.
    from confusable_homoglyphs.confusables import confusables_data

    twins = (twin["c"] for twin in confusables_data.get(char, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), char)
