"""Find the letters that win a two-player round."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from dictionary.lexicon import english
from dictionary.lexicon.spelling import fold
from dictionary.reader import read_path
from games.rules.contract import Json
from games.rules.pwuca.model import Options, Variant
from pwuca_core.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    defaults = Options()
    completing = parser.add_mutually_exclusive_group()
    completing.add_argument(
        "--words", type=Path, metavar="FILE", help="a word list, which completes and defends"
    )
    completing.add_argument(
        "--list",
        choices=english.LISTS,
        default=defaults.dictionary,
        help="the built-in list that completes, while the full one defends (default: %(default)s)",
    )
    parser.add_argument("--defending", type=Path, metavar="FILE", help="another list that defends")
    parser.add_argument("--min-length", type=int, choices=range(3, 7), default=defaults.min_length)
    parser.add_argument("--variant", choices=get_args(Variant), default="both")
    parser.add_argument("--fragment", default="", help="solve from here, not from an empty board")


def solve(options: dict[str, Any]) -> Json:
    # Every command loads this module, and few need numpy.
    from games.bots.pwuca.solution import solve_lists

    fragment = fold(options["fragment"])
    if fragment and not _is_playable(fragment):
        raise Refusal("not_letters", "A fragment has only the letters A to Z.")
    if options["words"]:
        completing = defending = _read(options["words"])
    else:
        completing = english.words_up_to(english.LISTS[options["list"]])
        defending = english.words_up_to(english.LISTS["full"])
    if options["defending"]:
        defending = _read(options["defending"])
    solution = solve_lists(completing, defending, options["min_length"], options["variant"])
    winning = sorted(grown.fragment for grown in solution.winning_letters(fragment))
    if not fragment:
        return {"winning_openings": winning}
    return {"winning_fragments": winning, "challenge_wins": not solution.is_alive(fragment)}


def _read(path: Path) -> list[str]:
    """Accents fold, as in the game. Phrases cannot be played, and are left out."""
    words = [word for word in map(fold, read_path(path).clues) if _is_playable(word)]
    if not words:
        raise Refusal("unreadable_list", f"{path} has no single word in the letters A to Z.")
    return words


def _is_playable(word: str) -> bool:
    return word.isascii() and word.isalpha()
