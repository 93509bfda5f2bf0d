"""Puzzles: positions from self-play in which one play stands clear of all others."""

from pathlib import Path
from random import Random

import numpy as np

from dictionary.lexicon import languages
from games.bots.crossword.equity import Position, Ranking
from games.bots.crossword.graph import WordGraph
from games.bots.crossword.plays import Plays
from games.bots.crossword.reviewing import Reviewer
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.contract import Json
from games.rules.crossword.board import Equipment, Laid, lay, tiles_on

CLEAR_BY = 8
"""The answer leads every other play by this much equity, and has the highest score as well."""
KNOWN_SIZE = 50
"""The rarest tier of the answer's words, and of those on the board."""
LEAST_TILES_LAID = 3
LEAST_TILES_ON_BOARD = 12
MAX_GAMES = 40


def find(equipment: Equipment, vocabulary: Vocabulary, seed: str, folder: Path) -> Json | None:
    """The `position`, its `best` plays and the `last_play`'s squares."""
    letters, size, random = "".join(equipment.tiles.letters), equipment.rack_size, Random(seed)
    graph, known = vocabulary.graph(letters, folder), vocabulary.graph(letters, folder, KNOWN_SIZE)
    for _game in range(MAX_GAMES):
        bag = list(equipment.tiles.all_tiles())
        random.shuffle(bag)
        board, mine, theirs, last_play = equipment.empty_board(), "", "", list[tuple[int, int]]()
        while (bag_count := len(bag) + len(mine) + len(theirs) - 2 * size) >= size:
            mine += "".join(bag.pop() for _ in range(size - len(mine)))
            position = Position(board=board, rack=mine, bag_count=bag_count)
            if best := _best_if_clear(graph, equipment, vocabulary, position):
                return {"position": position.model_dump(), "best": best, "last_play": last_play}
            ranking = Ranking(known, equipment, vocabulary.language, position)
            if ranking.best is None:
                break
            plays = ranking.plays
            laid = _laid(equipment, position, plays, ranking.best)
            board, last_play = laid.board, sorted(laid.tiles)
            mine, theirs = theirs, plays.rack.tiles(plays.kept[ranking.best])
    return None


def _best_if_clear(
    graph: WordGraph, equipment: Equipment, vocabulary: Vocabulary, position: Position
) -> list[Json] | None:
    if len(tiles_on(position.board)) < LEAST_TILES_ON_BOARD:
        return None
    reviewer = Reviewer(graph, equipment, vocabulary, position)
    ranking, plays = reviewer.ranking, reviewer.ranking.plays
    if ranking.best is None or len(plays) < 2 or ranking.kept_by_best_exchange() is not None:
        return None
    second, first = np.sort(ranking.equities)[-2:]
    laid = _laid(equipment, position, plays, ranking.best)
    lists = languages.get(vocabulary.language).words
    is_clear = (
        first - second >= CLEAR_BY
        and np.count_nonzero(plays.scores >= laid.score) == 1
        and len(laid.tiles) >= LEAST_TILES_LAID
        and all(lists.size_of(word.text.lower(), KNOWN_SIZE) for word in laid.words)
    )
    return reviewer.best if is_clear else None


def _laid(equipment: Equipment, position: Position, plays: Plays, index: int) -> Laid:
    return lay(equipment, position.board, plays.tiles(index))
