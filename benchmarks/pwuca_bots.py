"""PWUCA's computer players: the cost of their tables, their speed and their strength.

Usage: python -m benchmarks.pwuca_bots [ROUNDS]
"""

import resource
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from pathlib import Path

from dictionary.lexicon import english
from games.bots.contract import LEVELS, Turn
from games.bots.pwuca import choose, players, review, tables
from games.bots.pwuca.puzzles import puzzles
from games.bots.pwuca.rated_puzzles import pools
from games.bots.pwuca.solution import COMMON, COMMONEST, havens, safe_mask, sayable_mask
from games.rules.contract import Facts, Json, Need, Step, Viewer
from games.rules.draws import Draws
from games.rules.engine import read_action
from games.rules.pwuca import PwucaWithVariants
from games.rules.pwuca.model import State, VariantOptions
from games.rules.pwuca.records import record_of

RULES = PwucaWithVariants()
# Level 0 stands in for a casual person: common words, no plan and no bluff by choice.
players.LEVELS[0] = players.Level(COMMON, plans_from=None, sees_rare_endings=False)
# Level 4 is a beginner, who knows only the 11,000 commonest words.
players.LEVELS[4] = players.Level(COMMONEST, plans_from=None, sees_rare_endings=False)
SECONDS: dict[int, list[float]] = defaultdict(list)


def fetch(need: Need, state: State) -> object:
    """The site's verdicts, with no rulings and no API."""
    lists, params = state.language.words, need.params
    if need.name == "example":
        return next(lists.words_holding(params["fragment"], params["min_length"]), None)
    name = "full" if need.name == "defends" else params["judge"]
    return {"word": params["word"], "valid": lists.is_listed(params["word"], name)}


def play(
    levels: Sequence[int], letters: int, seed: str, folder: Path, **chosen: object
) -> Iterator[Step[State]]:
    """A whole game, after a step that holds its first state."""
    options = VariantOptions.model_validate(chosen | {"penalty_letters": letters})
    state = RULES.setup(options, [None] * len(levels), {}, Draws(seed))
    yield Step(state)
    while waiting := RULES.waiting_on(state):
        for seat in [*(seat for seat in state.survivors if seat not in waiting), *waiting]:
            view, started = RULES.view(state, Viewer(seat)), time.process_time()
            turn = Turn(seat, levels[seat], view, {}, f"{seed} {state!r}", folder)
            if raw := choose(turn):
                SECONDS[turn.level].append(time.process_time() - started)
                break
        action = read_action(RULES, raw)
        found = {need.name: fetch(need, state) for need in RULES.needs(state, seat, action)}
        step = RULES.apply(state, seat, action, Facts(0, found))
        state = step.state
        yield step


def first_losers(levels: Sequence[int], rounds: int, folder: Path) -> Counter[int]:
    games = (play(levels, 1, f"{levels} {number}", folder) for number in range(rounds))
    return Counter(next(s.state.out[0] for s in game if s.state.out) for game in games)


def measure_tables(folder: Path) -> None:
    started = time.process_time()
    solution = tables.built_in(folder, "standard", 4)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"first table: {time.process_time() - started:.2f} s, peak memory {peak:.0f} MB")
    started = time.process_time()
    for name, min_length in product(english.LISTS, range(3, 7)):
        tables.built_in(folder, name, min_length)
    size = sum(path.stat().st_size for path in folder.rglob("*.npy")) / 1e6
    print(f"the other 11: {time.process_time() - started:.2f} s; all take {size:.0f} MB")
    fragments, safe = solution.fragments, safe_mask(solution.table)
    won, won_decently = (
        safe & (havens(fragments, safe, 2, own) & 1 == 1)
        for own in (None, sayable_mask(solution.table))
    )
    print(f"{len(fragments):,} fragments, {won.sum():,} won for the mover")
    print(f"won only through an offensive word: {(won & ~won_decently).sum()}")
    print(f"puzzles: {len(puzzles(solution))}")
    print(f"rated puzzles (letter, word, bluff): {[len(pool) for pool in pools(folder)]}")


def measure_review(levels: Sequence[int], folder: Path) -> None:
    steps = list(play(levels, 5, "review", folder))
    record: Json = record_of([s.state for s in steps], [s.events for s in steps[1:]])
    started = time.process_time()
    rounds = len(review(record, folder)["rounds"])
    print(f"review, {len(levels)} players, {rounds} rounds: {time.process_time() - started:.2f} s")


def main(rounds: int = 400) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure_tables(folder)
        for levels in [
            (4, 1),
            (0, 1),
            (0, 2),
            *combinations(LEVELS, 2),
            LEVELS,
            (1, 1, 2, 2, 3, 3),
        ]:
            losers = first_losers(levels, rounds, folder)
            shares = [f"{losers[seat] / rounds:.1%}" for seat in range(len(levels))]
            print(f"levels {levels} lose {', '.join(shares)} of {rounds} rounds")
        for level, seconds in sorted(SECONDS.items()):
            median, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
            print(f"level {level}: median {median:.0f} ms a move, at most {most:.0f} ms")
        measure_review((1, 2), folder)
        measure_review((1, 2) * 4, folder)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
