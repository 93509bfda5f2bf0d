import argparse
import asyncio
import json
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.drill import running, sites

SITES = {
    "single": sites.single,
    "cluster": sites.cluster,
    "pooled": partial(sites.cluster, processes=4, has_pooler=True),
}

parser = argparse.ArgumentParser("python -m benchmarks.drill")
parser.add_argument("site", nargs="?", choices=SITES, help="by default, all")
parser.add_argument("--short", action="store_true", help="fewer tables, and each fault once")
options = parser.parse_args()

problems = []
for name in [options.site] if options.site else SITES:
    with tempfile.TemporaryDirectory() as folder, SITES[name](Path(folder)) as site:
        report = asyncio.run(running.drill(site, running.SHORT if options.short else running.FULL))
    print(name, json.dumps(report, indent=2))
    problems += report["problems"]
sys.exit(bool(problems))
