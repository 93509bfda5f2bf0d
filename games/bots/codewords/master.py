"""The computer as game master: it weighs every hint by what a fallible guesser would turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dictionary.lexicon import languages, word_forms
from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_vectors import Floats, WordVectors
from games.bots.codewords.knowledge import Knowledge
from games.rules.codewords import forms
from games.rules.codewords.model import TEAM_COLOURS
from games.rules.contract import Json
from games.rules.draws import Draws


class Style(NamedTuple):
    most_cards: int
    variety: int
    """It picks among this many of its best hints."""


STYLES = {1: Style(1, 8), 2: Style(2, 4), 3: Style(4, 2)}

DOUBT = 0.065
"""The imagined guesser finds a card e times as tempting for each such step in its cosine.

It is fitted to people's picks, by benchmarks/codewords_people.py."""
WEAKEST_LINK = 0.12
"""The least cosine between a hint and a card that it counts."""
ASSASSIN_MARGIN = 0.15
"""How much further from the hint an assassin must be than each card that the hint counts."""
WHITE_COST, RIVAL_COST, ASSASSIN_COST = 0.1, 0.8, 27.0
"""In cards of one's own. A miss also costs the guesses that would have followed it."""
ASSASSIN_UNEASE = 1.0
"""Cards lost for each unit of an assassin’s cosine: a link too faint for us may tempt others."""
_PRICE_OF_VARIETY = 0.25
_UNSOUND = 100.0
_CANDIDATES = 2000
_SHARED_START = 4


def give_hint(
    view: Json, knowledge: Knowledge, level: int, draws: Draws, vectors: WordVectors
) -> Json:
    cards = [card for card in view["cards"] if not card["revealed"]]
    words = [card["word"] for card in cards]
    colours = np.array([card["colour"] for card in cards])
    style = STYLES[level]
    cosines = vectors.hint_cosines(words)
    nearest_own = cosines[:, colours == TEAM_COLOURS[view["turn"]]].max(axis=1)
    rows = np.argsort(-nearest_own)[:_CANDIDATES]
    hints = [vectors.hints[row] for row in rows]
    worth = _worth(cosines[rows], colours, view["turn"], style.most_cards)
    best = worth.max(axis=1)
    ranked = np.argsort(-best).tolist()
    good_enough = best.max() - _PRICE_OF_VARIETY
    shortlist = draws.shuffled(at for at in ranked[: style.variety] if best[at] > good_enough)
    order = shortlist + ranked[len(shortlist) :]
    at = next(sayable(order, hints, words, knowledge, vectors.language.code))
    count = int(worth[at].argmax()) + 1
    places = [index for index, card in enumerate(view["cards"]) if not card["revealed"]]
    nearest = np.argsort(-cosines[rows[at]])
    meant = [places[card] for card in nearest if colours[card] == TEAM_COLOURS[view["turn"]]]
    return {"type": "hint", "word": hints[at], "count": count, "meant": meant[:count]}


def _worth(cosines: Floats, colours: np.ndarray, team: int, most_cards: int) -> Floats:
    """The expected gain of each hint (row) with each number from 1 (column).

    A hint with a weak link, or near an assassin, ranks below every hint without.
    """
    own = -np.sort(-cosines[:, colours == TEAM_COLOURS[team]], axis=1)
    is_wrong = colours != TEAM_COLOURS[team]
    costs = np.select(
        [colours == "black", colours == "white"], [ASSASSIN_COST, WHITE_COST], RIVAL_COST
    )
    wrong_pulls = np.exp(cosines[:, is_wrong] / DOUBT)
    wrong_pull, harm = wrong_pulls.sum(axis=1), (wrong_pulls * costs[is_wrong]).sum(axis=1)
    nearest_assassin = cosines[:, colours == "black"].max(axis=1, initial=-1)
    nearest_wrong = cosines[:, is_wrong].max(axis=1, initial=-1)
    needed = np.maximum(nearest_assassin + ASSASSIN_MARGIN, nearest_wrong).clip(min=WEAKEST_LINK)

    columns = []
    gain, still_guessing = -ASSASSIN_UNEASE * nearest_assassin.clip(min=-0.1), np.ones(len(own))
    for found in range(min(most_cards, own.shape[1])):
        pull = np.exp(own[:, found:] / DOUBT).sum(axis=1)
        gain = gain + still_guessing * (pull - harm) / (pull + wrong_pull)
        still_guessing = still_guessing * pull / (pull + wrong_pull)
        columns.append(gain - _UNSOUND * (own[:, found] < needed))
    return np.stack(columns, axis=1).astype(np.float32)


def sayable(
    rows: Sequence[int],
    hints: Sequence[str],
    cards: Sequence[str],
    knowledge: Knowledge,
    language: str = languages.DEFAULT,
) -> Iterator[int]:
    """A hint that was given before has been misread once already."""
    taken = [*cards, *(hint.word for hint in knowledge.hints)]
    for row in rows:
        word = hints[row]
        is_denied = languages.get(language).fold(word) in knowledge.denied
        if not is_denied and not any(is_too_alike(word, other, language) for other in taken):
            yield row


def is_too_alike(hint: str, card: str, language: str = languages.DEFAULT) -> bool:
    """Whether a hint resembles a card. Stricter than the rules, which allow SNOWMAN for SNOW."""
    plain = fold(hint)
    parts = [part for part in fold(card).replace("-", " ").split() if len(part) > 2]
    return forms.gives_away(hint, card, language) or any(
        part in plain
        or plain in part
        or part[:_SHARED_START] == plain[:_SHARED_START]
        or (language == languages.DEFAULT and _share_a_root(plain, part))
        for part in parts
    )


def _share_a_root(one: str, other: str) -> bool:
    return word_forms.gives_away(one, other) or word_forms.gives_away(other, one)
