import sys
import tempfile
import time
from contextlib import closing

from benchmarks.neighbours.bystander import Bystander
from benchmarks.neighbours.cases import CASES
from benchmarks.neighbours.visitor import Visitor
from tests.support.server import Server


def measure(server: Server, bystander: Bystander, names: list[str]) -> None:
    time.sleep(5)  # For the word lists to load.
    at_rest = bystander.take()[2]
    print(f"At rest: {at_rest / 1e6:.0f} MB. Growth is from there, with no restart between cases.")
    print("case              seconds  slowest move  growth  workers  slowest refusal")
    for name in names:
        visitor = Visitor(server)
        load = CASES[name](visitor)
        bystander.take()
        start = time.perf_counter()
        remark = load()
        took = time.perf_counter() - start
        slowest, _moves, memory, workers = bystander.take()
        refusal = f"{visitor.slowest_refusal:.2f} s" if visitor.slowest_refusal else ""
        print(
            f"{name:18}{took:7.1f}{1000 * slowest:11.0f} ms{(memory - at_rest) / 1e6:5.0f} MB"
            f"{workers / 1e6:6.0f} MB{refusal:>17}  {remark or ''}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as site:
        with closing(Bystander(site.start())) as table:
            measure(site, table, sys.argv[1:] or list(CASES))
        assert "Traceback" not in site.log, site.log
