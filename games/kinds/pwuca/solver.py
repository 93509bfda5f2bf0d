"""Find the letters that win a two-player round."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from dictionary.lexicon.word_lists import LISTS
from dictionary.reader import read_path
from games.rules.contract import Json
from games.rules.pwuca.model import Variant, VariantOptions
from pwuca_core.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=list(languages.installed()), default=languages.DEFAULT
    )
    completing = parser.add_mutually_exclusive_group()
    completing.add_argument(
        "--words", type=Path, metavar="FILE", help="a word list, which completes and defends"
    )
    completing.add_argument(
        "--list",
        choices=LISTS,
        help="the built-in list that completes, while the full one defends",
    )
    parser.add_argument("--defending", type=Path, metavar="FILE", help="another list that defends")
    parser.add_argument("--min-length", type=int, choices=range(3, 7))
    parser.add_argument("--variant", choices=get_args(Variant), default="both")
    parser.add_argument("--fragment", default="", help="solve from here, not from an empty board")


def solve(options: dict[str, Any]) -> Json:
    # Every command loads this module, and few need numpy.
    from games.bots.pwuca.solution import solve_lists

    language = languages.get(options.get("language", languages.DEFAULT))
    defaults = VariantOptions(language=language.code)
    fragment = language.fold(options["fragment"])
    if not language.spells(fragment):
        raise Refusal("not_letters", f"A fragment has only the letters {_letters(language)}.")
    if options["words"]:
        completing = defending = _read(options["words"], language)
    else:
        name: Any = options["list"] or defaults.dictionary
        completing = language.words.words_up_to(LISTS[name])
        defending = language.words.words_up_to(LISTS["full"])
    if options["defending"]:
        defending = _read(options["defending"], language)
    min_length = options["min_length"] or defaults.min_length
    solution = solve_lists(completing, defending, min_length, options["variant"], language.alphabet)
    winning = sorted(grown.fragment for grown in solution.winning_letters(fragment))
    if not fragment:
        return {"winning_openings": winning}
    return {"winning_fragments": winning, "challenge_wins": not solution.is_alive(fragment)}


def _read(path: Path, language: Language) -> list[str]:
    """Accents fold, as in the game. Phrases cannot be played, and are left out."""
    words = [w for w in map(language.fold, read_path(path).clues) if w and language.spells(w)]
    if not words:
        message = f"{path} has no single word in the letters {_letters(language)}."
        raise Refusal("unreadable_list", message)
    return words


def _letters(language: Language) -> str:
    return f"{language.alphabet[0]} to {language.alphabet[-1]}".upper()
