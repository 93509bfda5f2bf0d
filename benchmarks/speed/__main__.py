import argparse
import asyncio
import gc
import resource

from benchmarks.speed import crowds, moves, peer

MEASURES = {
    "cpu": moves.cpu,
    "long": moves.long_game,
    "peer": peer.compare,
    "services": moves.services,
    "spectators": crowds.spectators,
    "soak": crowds.soak,
}

parser = argparse.ArgumentParser("python -m benchmarks.speed")
parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; by default, all")
parser.add_argument("--minutes", type=int, default=10, choices=range(1, 21), help="of the soak")
options = parser.parse_args()
if unknown := set(options.measures) - set(MEASURES):
    parser.error(f"there is no measure {unknown.pop()}")

resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
gc.disable()  # The generator's own pauses would count as the server's.
for name in options.measures or MEASURES:
    print(f"== {name}")
    asyncio.run(crowds.soak(options.minutes) if name == "soak" else MEASURES[name]())
