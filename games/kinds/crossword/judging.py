"""Which words count: verdicts on a play, and the whole vocabulary for bots and reviews."""

import re
from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from dictionary import lists, verdicts
from dictionary.lexicon.languages import DEFAULT
from dictionary.lexicon.list_index import word_key
from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_lists import TileListName
from dictionary.models import Ruling
from dictionary.verdicts import Verdict
from dictionary.version_caches import cached_text
from games.kinds import undealt
from games.rules.contract import Json
from games.rules.crossword.board import Equipment
from games.rules.crossword.layout import MAX_SIDE
from games.rules.crossword.tiles import BLANK

_CLUE = re.compile("\t.*")


def judge(
    words: list[str], word_list: TileListName | int, letters: str, language: str = DEFAULT
) -> list[Verdict]:
    """`word_list` is a built-in list's name, or the version of a lexicon or an own list."""
    if isinstance(word_list, str):
        return verdicts.by_list(words, word_list, language)
    stored, spelling = lists.words_of(word_list), _Spelling(letters.lower())
    alike = stored.read(stored.places_of(map(word_key, words)))
    own = set(words).intersection(entry.word.translate(spelling) for entry in alike)
    return [
        verdict
        if verdict.source == "ruling"
        else Verdict(word=verdict.word, valid=verdict.word in own, source="list")
        for verdict in verdicts.by_list(words, "everyday", language)
    ]


def vocabulary(
    word_list: str | int, letters: list[str], language: str, is_lexicon: bool = False
) -> Json:
    """As `games.bots.crossword.vocabulary.Vocabulary` reads it."""
    rulings = list(Ruling.objects.filter(language=language).values_list("word", "is_allowed"))
    ruled: Json = {
        "language": language,
        "allowed": [word for word, is_allowed in rulings if is_allowed],
        "denied": [word for word, is_allowed in rulings if not is_allowed],
    }
    if isinstance(word_list, str):
        return ruled | {"word_list": word_list}
    own_words = _own_lines(word_list, "".join(letters).lower())
    return ruled | {"own_words": own_words, "is_lexicon": is_lexicon}


def unplayable(words: list[str], equipment: Equipment) -> Iterator[tuple[str, str]]:
    """Words of an own list that cannot be played with this equipment, each with the reason."""
    counts = Counter({tile.lower(): count for tile, count in equipment.tiles.counts.items()})
    letters = "".join(equipment.tiles.letters).lower()
    spelling, denied = _Spelling(letters), verdicts.denied_words()
    board = equipment.empty_board()
    longest = max(len(board), len(board[0]))
    for word in words:
        tiles = word.translate(spelling)
        if tiles.strip(letters):
            yield word, _("The usual tiles lack one of its letters")
        elif len(tiles) < 2:
            yield word, _("Shorter than two tiles")
        elif len(tiles) > longest:
            yield word, _("Longer than the usual board’s %(count)s squares") % {"count": longest}
        elif sum(max(0, tiles.count(tile) - counts[tile]) for tile in set(tiles)) > counts[BLANK]:
            yield word, _("The usual tiles have too few of its letters, even with the blanks")
        elif tiles in denied:
            yield word, str(undealt.RULED_OUT)


class _Spelling(dict[int, str]):
    """For `str.translate`: drops spaces and punctuation, and the accents that no tile has."""

    def __init__(self, letters: str) -> None:
        super().__init__({ord(char): char for char in letters + "\n"})

    def __missing__(self, code: int) -> str:
        self[code] = fold(chr(code)) if chr(code).isalnum() else ""
        return self[code]


@cached_text(max_bytes=24 * 2**20)
def _own_lines(version: int, letters: str) -> str:
    """The words that these tiles can spell on some board."""
    spelling = _Spelling(letters)
    playable = re.compile(f"^[{re.escape(letters)}]{{2,{MAX_SIDE}}}\n", re.MULTILINE)
    parts = (_CLUE.sub("", part).translate(spelling) for part in lists.words_of(version).parts())
    return "".join("".join(playable.findall(part)) for part in parts)
