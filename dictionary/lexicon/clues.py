"""Turns definitions into clues: picks the sense, hides the word and shortens the rest."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from dictionary.lexicon.english import is_offensive
from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_forms import gives_away, roots

MAX_CLUE_LENGTH = 200
MIN_SHARED_WORDS = 2
ENOUGH_WORDS = 2

_TOKEN = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d])+")
_POINTER = re.compile(
    r"(\(.*?\) *)?(an? )?([\w-]+ ){0,4}"
    r"(spelling|plural|participle|tense|abbreviation|clipping|ellipsis|misspelling) of "
    r"|(\(.*?\) *)?(an? )?(alternative|obsolete|archaic) (\w+ )?form of ",
    re.IGNORECASE,
)
_LITTLE_WORDS_TEXT = """
    a an the and or but of in on at to for from by with without into onto over under up down out
    off as is are was be been being it its that which who whose where when while this these those
    than so such not no any all each either both one other another some more most very often
    usually especially typically generally also can may has have had you your they their them
    use used using make makes made something someone thing things kind type various etc s
"""
_LITTLE_WORDS = frozenset(_LITTLE_WORDS_TEXT.split())
# These say what sort of thing is meant, but any two senses may share them.
_VAGUE_WORDS = frozenset({"small", "large", "long", "person", "piece", "part", "device", "two"})
# With the word masked, these are all that is left of "The act of ..." and its like.
_FRAME_WORDS_TEXT = """
    act action process result instance state quality condition property fact degree manner way
    given inclined prone tending relating related pertaining characteristic characterized
    characterised marked resembling like having showing full lacking capable able become becoming
    cause causing person people does doing
"""
_FRAME_WORDS = frozenset(_FRAME_WORDS_TEXT.split())
_LABEL = re.compile(r"^\(.*?\)")


def clue_from(definition: str, word: str) -> str:
    return shorten(mask(definition, word))


def mask(text: str, word: str) -> str:
    """`text` with asterisks for `word`, for each word of a phrase, and for their forms."""
    parts = _TOKEN.findall(fold(word))
    telling = [part for part in parts if part not in _LITTLE_WORDS] or parts
    secrets = {*telling, "".join(parts)}

    def hidden(match: re.Match[str]) -> str:
        token = fold(match[0])
        return "*" * len(token) if any(gives_away(token, s) for s in secrets) else match[0]

    text = unicodedata.normalize("NFC", text)
    # First the word as it is spelt, since not every script sets its words apart by spaces.
    spelt = r"[\s-]?".join(re.escape(part) for part in re.split(r"[\s-]+", word))
    pattern = rf"(?<!\w){spelt}(?!\w)" if _is_spaced(word) else spelt
    text = re.sub(pattern, lambda match: re.sub(r"\S", "*", match[0]), text, flags=re.IGNORECASE)
    return _TOKEN.sub(hidden, text)


def shorten(text: str, limit: int = MAX_CLUE_LENGTH) -> str:
    """At most `limit` characters, cut between words."""
    text = " ".join(text.split())
    if len(text) <= limit:
        return text
    head = text[:limit].rpartition(" ")[0] or text[: limit - 1]
    return head.rstrip(",;:.( ") + "…"


def closest_sense(
    word: str, written_clue: str, senses: Sequence[str], may_offend: bool = False
) -> int | None:
    """The index of the sense that says most nearly what the written clue says, if any fits.

    With no written clue, it is the first fair sense that tells enough once the word is masked,
    or else the one that tells most.
    """
    fair = _fair_senses(senses, word, may_offend)
    if not written_clue:
        indexes = (index for index, _ in fair)
        return max(indexes, key=lambda index: _telling(senses[index], word), default=None)
    wanted = _meaningful(clue_from(written_clue, word))
    best, best_score = None, 0.0
    for index, offered in fair:
        offered_roots = {root for token in offered for root in roots(token)}
        shared = [token for token in wanted if not roots(token).isdisjoint(offered_roots)]
        weight = sum(0.5 if token in _VAGUE_WORDS else 1 for token in shared)
        if weight and weight >= min(MIN_SHARED_WORDS, len(wanted)):
            # The root keeps a rambling sense from winning by its length alone.
            score = weight / len(offered) ** 0.25
            if score > best_score:
                best, best_score = index, score
    return best


def _is_spaced(word: str) -> bool:
    return all(unicodedata.east_asian_width(char) != "W" for char in word)


def _meaningful(text: str) -> set[str]:
    return set(_TOKEN.findall(fold(text))) - _LITTLE_WORDS


def _telling(sense: str, word: str) -> int:
    """How much a sense says with the word masked, up to what is enough."""
    clue = _LABEL.sub("", clue_from(sense, word))
    count = len(_meaningful(clue) - _FRAME_WORDS)
    # A bare synonym is a whole definition, but one word beside asterisks is only part of one.
    return ENOUGH_WORDS if count and "*" not in clue else min(count, ENOUGH_WORDS)


def _fair_senses(
    senses: Sequence[str], word: str, may_offend: bool
) -> Iterator[tuple[int, set[str]]]:
    """The index and words of each sense that would make a fair clue once the word is masked."""
    for index, sense in enumerate(senses):
        words = _meaningful(clue_from(sense, word))
        if (
            words
            and not _POINTER.match(sense)
            and (may_offend or not any(map(is_offensive, words)))
        ):
            yield index, words
