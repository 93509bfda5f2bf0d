"""The time and memory that Crossword Builder's hardest level takes, in a process like a worker.

    python benchmarks/crossword_speed.py [--word-list tiles]

Every position of some games is played as dealt, and again with two blanks on the rack. The word
graph is built first, in an empty folder. Needs Linux, for the peak memory.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from games.bots.contract import Turn
from games.bots.crossword import choose
from games.rules import engine
from games.rules.contract import Facts, Viewer
from games.rules.crossword import Crossword
from games.rules.crossword.model import State
from games.rules.crossword.options import Options
from games.rules.draws import Draws

RULES = Crossword()


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--word-list", default="tiles", choices=["standard", "full", "tiles"])
    parser.add_argument("--side", type=int, default=15)
    parser.add_argument("--rack-size", type=int, default=7)
    args = parser.parse_args()
    options = Options(
        preset="tournament", width=args.side, height=args.side, rack_size=args.rack_size
    )
    timings: dict[str, list[float]] = {"first move, with the graph": [], "dealt": [], "blanks": []}

    with tempfile.TemporaryDirectory() as folder:

        def timed(name: str, state: State) -> object:
            view = RULES.view(state, Viewer(state.turn))
            turn = Turn(state.turn, 3, view, {"word_list": args.word_list}, "seed", Path(folder))
            start = time.process_time()
            action = choose(turn)
            timings[name].append(1000 * (time.process_time() - start))
            return action

        for game in range(args.games):
            state = RULES.setup(options, [None, None], {}, Draws(f"speed-{game}"))
            if not game:
                timed("first move, with the graph", state)
            while not state.ending:
                rack = state.racks[state.turn]
                if len(rack) == args.rack_size:
                    two_blanks = "??" + rack.replace("?", "")[: args.rack_size - 2]
                    timed("blanks", state.with_rack(state.turn, two_blanks))
                action = engine.read_action(RULES, timed("dealt", state))
                state = RULES.apply(state, state.turn, action, Facts(0, {"verdicts": []})).state
        size = sum(file.stat().st_size for file in Path(folder).iterdir())

    for name, spent in timings.items():
        median = statistics.median(spent)
        print(f"{name}: {len(spent)} moves, median {median:.1f} ms, slowest {max(spent):.0f} ms")
    print(f"Graph: {size / 1e6:.1f} MB. Peak resident memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
