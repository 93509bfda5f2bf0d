"""Plays two of Crossword Builder's levels against each other, through the game's own rules.

    python -m benchmarks.crossword_match [--levels 3 2] [--games 400] [--preset tournament]

Each deal is played twice, with the seats swapped. A draw counts as half a win. Level 0 is the
first release's Hard.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks import crossword_estimate
from dictionary.lexicon import languages
from games.bots.crossword import levels
from games.bots.crossword.vocabulary import Vocabulary
from games.rules import engine
from games.rules.contract import Facts, Viewer
from games.rules.crossword import Crossword
from games.rules.crossword.options import WORD_LISTS, Options
from games.rules.draws import Draws

RULES = Crossword()
Timings = dict[str, list[float]]


def play(
    options: Options, by_seat: Sequence[int], deal: str, folder: Path, timings: Timings
) -> Sequence[int]:
    """The final scores. Words are checked, so a bot's wrong word stops the match."""
    state = RULES.setup(options, [None, None], {}, Draws(deal))
    vocabulary = Vocabulary.model_validate(options.model_dump(include={"language", "word_list"}))
    lists = languages.get(options.language).words
    while not state.ending:
        seat, level = state.turn, by_seat[state.turn]
        view = RULES.view(state, Viewer(seat))
        start, seed = time.process_time(), f"{deal}:{state.turn_number}"
        if level:
            chosen = levels.action(view, level, vocabulary, seed, folder)
        else:
            chosen = crossword_estimate.action(view, vocabulary, seed, folder)
        spent = time.process_time() - start
        timings[f"level {level}"].append(spent)
        if view["rack"].count("?") == 2:
            timings["two blanks"].append(spent)
        if level == levels.HARD and not state.bag:
            timings["endgame"].append(spent)
        action = engine.read_stored_action(RULES, chosen)
        found = {
            need.name: [
                {"word": word, "valid": lists.is_listed(word, vocabulary.word_list)}
                for word in need.params["words"]
            ]
            for need in RULES.needs(state, seat, action)
        }
        state = RULES.apply(state, seat, action, Facts(0, found)).state
    return state.scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, nargs=2, default=[3, 2], choices=[0, *levels.LEVELS])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--preset", default="tournament", choices=["tournament", "house"])
    parser.add_argument("--word-list", default="tiles", choices=WORD_LISTS)
    parser.add_argument("--language", default="en", choices=languages.installed())
    parser.add_argument("--seed", default="match")
    args = parser.parse_args()
    options = Options(
        language=args.language, preset=args.preset, word_list=args.word_list, dictionary="checked"
    )
    timings: Timings = defaultdict(list)
    results, wins = [], 0.0
    with tempfile.TemporaryDirectory() as folder:
        for game in range(args.games):
            step = -1 if game % 2 else 1
            deal = f"{args.seed}-{game // 2}"
            ours, theirs = play(options, args.levels[::step], deal, Path(folder), timings)[::step]
            results.append((ours, theirs))
            wins += (ours > theirs) + (ours == theirs) / 2
            if game % 20 == 19:
                print(f"{wins} of {game + 1}", file=sys.stderr)
    share = wins / args.games
    error = (share * (1 - share) / args.games) ** 0.5
    first, second = args.levels
    print(f"Level {first} won {wins} of {args.games} against level {second}: {share:.1%}", end="")
    print(f" (standard error {error:.1%})")
    print("Mean scores: {:.0f} to {:.0f}".format(*map(statistics.mean, zip(*results, strict=True))))
    for name, spent in sorted(timings.items()):
        median, most = 1000 * statistics.median(spent), 1000 * max(spent)
        print(f"{name}: {len(spent)} moves, median {median:.1f} ms, slowest {most:.0f} ms of CPU")


if __name__ == "__main__":
    main()
