"""A finished game, guess by guess: what was left, and what would have been better."""

from collections.abc import Iterator
from pathlib import Path

from dictionary.lexicon import five_letters
from games.bots.fiveletters.chooser import Choice, Chooser, Position
from games.bots.fiveletters.openings import recall_opening
from games.rules.contract import Json
from games.rules.fiveletters.marks import mark
from games.rules.fiveletters.model import Options

MOST_LISTED = 60
_LEAST_GAIN = 0.02
"""In guesses. Advice that gains less would only be noise."""


def review(record: Json, folder: Path) -> Json:
    options = Options.model_construct(**record["options"])  # Its version may have others too.
    answer, denied = record["answer"], set(record["denied"])
    dealt = five_letters.answers(options.language, own_letters=options.own_letters)
    chooser = Chooser(
        # The answer may have left the list since it was dealt.
        [answer, *five_letters.without_denied(dealt, denied)],
        five_letters.without_denied(five_letters.suggestions(options.language), denied),
    )
    start = chooser.start(tries=options.tries, hard_mode=options.hard_mode)
    recall_opening(chooser, start, folder)
    own_line = chooser.play(start, answer)[: options.tries]
    return {
        "answers": len(chooser.answers),
        "computer": list(_computer_rows(chooser, start, own_line, answer)),
        "players": [list(_player_rows(chooser, start, made, answer)) for made in record["guesses"]],
    }


def _computer_rows(
    chooser: Chooser, position: Position, words: list[str], answer: str
) -> Iterator[Json]:
    for word in words:
        position = chooser.after(position, word, answer)
        yield _row(word, answer, position)


def _player_rows(
    chooser: Chooser, position: Position, made: list[Json], answer: str
) -> Iterator[Json]:
    for used, guess in enumerate(made):
        word, count = guess["word"], len(position.left)
        best = chooser.choose(position)
        played = best if word == best.word else Choice(word, chooser.cost(position, word))
        after = chooser.after(position, word, answer)
        better = None
        if word != answer and _is_better(best, played, count):
            instead = chooser.after(position, best.word, answer)
            better = _row(best.word, answer, instead) | _outlook(best, count, used)
        yield {
            **_row(word, answer, after),
            **_outlook(played, count, used),
            "version": guess["version"],
            "before": count,
            "words_left": chooser.words_left(after) if len(after.left) <= MOST_LISTED else None,
            "better": better,
        }
        position = after


def _is_better(best: Choice, played: Choice, count: int) -> bool:
    if best.cost.misses != played.cost.misses:
        return best.cost.misses < played.cost.misses
    return (played.cost.guesses - best.cost.guesses) / count >= _LEAST_GAIN


def _row(word: str, answer: str, after: Position) -> Json:
    return {"word": word, "marks": list(mark(word, answer)), "left": len(after.left)}


def _outlook(choice: Choice, count: int, used: int) -> Json:
    """How a guess does over all the answers that were possible, so that luck plays no part."""
    return {
        "mean": round(used + choice.cost.guesses / count, 2),
        "in_time": count - choice.cost.misses,
    }
