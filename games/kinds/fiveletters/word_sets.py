"""Several words for one game, from a list or from the language's answers."""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from dictionary import lists, verdicts
from dictionary.lexicon import five_letters, languages
from dictionary.lexicon.clues import clue_from
from games.kinds.fiveletters.dealing import random_word
from games.kinds.set_words import Answer, no_words
from games.models import Game
from games.rules.contract import Json
from games.rules.fiveletters.series import MAX_WORDS, SeriesOptions
from pwuca_core.refusals import Refusal

MAX_LIST_SIZE = 20_000
"""The whole list is read to find its words of five letters."""

Pairs = Sequence[tuple[str, str]]


def draw(options: SeriesOptions) -> Pairs:
    """Each word as it is written, with its clue."""
    if options.own_list:
        fitting = on_list(options)
        return random.SystemRandom().sample(fitting, min(len(fitting), options.words or MAX_WORDS))
    drawn: dict[str, str] = {}
    for _count in range(options.words or 1):
        drawn.update([random_word(options.language, own_letters=options.own_letters, avoid=drawn)])
    return [(spelling, "") for spelling in drawn.values()]


def on_list(options: SeriesOptions) -> Pairs:
    word_list = lists.find_list(options.own_list)
    if word_list.size > MAX_LIST_SIZE:
        message = _("This game takes a list of at most %(count)s words.")
        raise Refusal("list_too_long", message % {"count": MAX_LIST_SIZE}, 409)
    denied = set(verdicts.denied_words(options.language))
    fitting = _fitting_on(word_list.key, word_list.version_id, options.language)
    if allowed := [pair for pair in fitting if pair[0].lower() not in denied]:
        return allowed
    raise no_words()


@lru_cache(maxsize=4)
def _fitting_on(_key: str, version: int, language: str) -> Pairs:
    return fitting(lists.words_of(version).pairs(), language)


def fitting(pairs: Iterable[tuple[str, str]], code: str) -> Pairs:
    """Those that make five tiles, once each."""
    language = languages.get(code)
    by_tiles = {language.fold(word): (word, clue) for word, clue in pairs}
    return [
        pair
        for tiles, pair in by_tiles.items()
        if len(tiles) == five_letters.LENGTH and language.spells(tiles)
    ]


def material(pairs: Pairs, language: str) -> Json:
    fold = languages.get(language).fold
    words = [
        {"answer": fold(word), "spelling": word, "clue": clue and clue_from(clue, word)}
        for word, clue in pairs
    ]
    return {"words": words, "dealt_at": timezone.now().timestamp()}


def answers(game: Game) -> list[list[Answer]]:
    """What was typed is a seat's last guess."""
    given: list[list[Answer]] = [[] for _seat in game.first_teams]
    clues = {word["spelling"]: word["clue"] for word in game.state.get("words", ())}
    last: dict[int, Json] = {}
    for events in game.moves.order_by("number").values_list("events", flat=True).iterator():
        for event in events:
            if event["type"] == "guess":
                last[event["seat"]] = event
            elif event["type"] in ("give_up", "timeout"):
                last.setdefault(event["seat"], {"word": "", "status": "failed"})
            elif event["type"] == "answer":
                word, clue = event["word"], clues.get(event["word"], "")
                for seat, guess in last.items():
                    is_right = guess["status"] == "solved"
                    given[seat].append(Answer(word, guess["word"], is_right, clue))
                last = {}
    return given
