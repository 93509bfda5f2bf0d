"""Dealing words before any game starts, and reading back what was answered."""

import secrets
from collections.abc import Sequence
from itertools import islice

from django.utils.translation import gettext_noop

from dictionary import lists, verdicts
from dictionary.lexicon import topics
from games.kinds.set_words import Answer, SetWords
from games.models import Game
from games.rules.wheel.classroom import OptionsV3
from games.rules.wheel.dealer import Deck
from games.rules.wheel.model import MAX_SOLO_WORDS, MISSED, RACE_WORDS

SET = "set"
"""The slug and the source of the one topic, whose words are in the material."""
SET_NAME = gettext_noop("Set words")


def deal(options: OptionsV3, pairs: Sequence[tuple[str, str]] | None, whole: bool) -> SetWords:
    topic = options.topic if options.topic not in ("", MISSED) else None
    is_list = topic not in topics.NAMES and (pairs is not None or topic is not None)
    topic = topic or secrets.choice(list(topics.NAMES))
    if pairs is None:
        if is_list:
            deck = Deck(lists.words_of(lists.find_list(topic).version_id), True, may_offend=True)
        else:
            deck = Deck(topics.entries(topic, options.language), may_offend=True)
        denied = verdicts.denied_words(options.language)
        shuffled = deck.upcoming(secrets.token_hex(16), denied, options.written_only)
        count = options.words or (MAX_SOLO_WORDS if whole else RACE_WORDS)
        pairs = [(entry.word, entry.clue) for entry in islice(shuffled, count)]
    words = list(dict(pairs).items())[:MAX_SOLO_WORDS]
    name = SET_NAME if is_list else topics.NAMES[topic]
    material = {
        "topics": [{"slug": SET, "name": name, "size": len(words), "source": SET}],
        "topic": SET,
        "host": None,
        "lists": [SET] * is_list,
        "own_lists": [SET] * is_list,
        "is_set": True,
        "words": words,
    }
    unkeyed = options.but(topic="", words=len(words), pace="anyone")
    return SetWords(unkeyed.model_dump(mode="json"), material, words)


def answers(game: Game) -> list[list[Answer]]:
    given: list[list[Answer]] = [[] for _seat in game.first_teams]
    results, clue = [], ""
    for events in game.moves.order_by("number").values_list("events", flat=True).iterator():
        for event in events:
            if event["type"] == "spin":
                clue = event["clue"]
            elif event["type"] == "result":
                results.append(event)
            elif event["type"] == "reveal":
                for each in results:
                    typed, is_right = each["answer"] or "", each["result"] == "right"
                    given[each["seat"]].append(Answer(event["word"], typed, is_right, clue))
                results = []
    return given
