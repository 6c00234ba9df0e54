"""Times every player, learner, feature and interface, and flags what misses a floor.

    python -m benchmarks.wide [PART...] [--seed N] [--ntest COMMAND] [--rhino COMMAND]
        [--pons COMMAND] [--bitbully] [--openspiel]

Inputs are made from the seed, so nothing was tuned to them, and the compile cache is full. The
first five parts are in wall time. The others do each job at a small, a usual and ten times the
usual size, in processor time. The status is 1 if a floor was missed.
"""

import argparse
import os
import sys
import time

from benchmarks.common import empty_home
from benchmarks.wide import coach, interfaces, lab, people
from benchmarks.wide.commands import commands, subcommand
from benchmarks.wide.learners import learners
from benchmarks.wide.peers import peers
from benchmarks.wide.players import players
from benchmarks.wide.scaling import scaled
from benchmarks.wide.screens import screens
from benchmarks.wide.table import Part

PARTS: dict[str, Part] = {
    **{part.__name__: part for part in (players, learners, commands, peers, screens)},
    **{
        name: scaled(jobs)
        for module in (coach, people, lab, interfaces)
        for name, jobs in module.JOBS.items()
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=1)
    for peer in ("ntest", "rhino", "pons"):
        parser.add_argument(f"--{peer}", metavar="COMMAND", help="by its full path")
    for package in ("bitbully", "openspiel"):
        parser.add_argument(f"--{package}", action="store_true")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    misses = 0
    with empty_home():
        subcommand("compile")
    for name in options.parts or PARTS:
        began = time.perf_counter()
        print(f"== {name}", flush=True)
        with empty_home():
            for line, kept in PARTS[name](options):
                print(line.rstrip() if kept else f"{line}  MISSES ITS FLOOR", flush=True)
                misses += not kept
        print(f"({time.perf_counter() - began:.0f} s)\n")
    print(f"Floors missed: {misses}")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
