"""Random clicks, keys, resizes and drops on the real screens, while training runs.

    python -m benchmarks.stress [--events 100000] [--seed 0]

It needs no display, and fails on an exception, a hang, a lost file or a screen that it never saw.
"""

import argparse
import faulthandler
import gc
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import empty_home
from tests.ui.driver import SCREENS
from tests.ui.monkey import Monkey, monkey_in

CHECKED_EVERY = 250
HANG_SECONDS = 120  # for that many events, or for quitting
REPORTS = 10
MIN_TRAINING = 0.25  # of the events


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in sorted(counts.items()))


def run(monkey: Monkey, events: int) -> None:
    began = time.perf_counter()
    print(f"{'events':>8}{'seconds':>9}{'MB':>6}{'threads':>9}{'objects':>9}  stored")
    for done in range(1, events + 1):
        if done % CHECKED_EVERY == 1:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            monkey.check()
        monkey.act()
        if done % max(1, events // REPORTS) == 0:
            process = psutil.Process()
            print(
                f"{done:8}{time.perf_counter() - began:9.0f}{process.memory_info().rss / 1e6:6.0f}"
                f"{process.num_threads():9}{len(gc.get_objects()):9}  {listed(monkey.check())}",
                flush=True,
            )
    print(f"After quitting and launching again: {listed(monkey.finish())}")
    faulthandler.cancel_dump_traceback_later()


def report(monkey: Monkey) -> None:
    print(", ".join(f"{count} {kind}" for kind, count in monkey.events.most_common()))
    headings = "".join(f"{word:>9}" for word in ("events", "median", "99%", "most", "most CPU"))
    print(f"{'ms to answer a click or key':<28}{headings}")
    for screen, seconds in sorted(monkey.seconds.items()):
        wall, cpu = 1000 * np.transpose(seconds)
        figures = "".join(f"{ms:9.1f}" for ms in (*np.percentile(wall, (50, 99, 100)), max(cpu)))
        print(f"{screen:<28}{monkey.visits[screen]:9}{figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with (
        empty_home(),
        tempfile.TemporaryDirectory() as folder,
        monkey_in(Path(folder), options.seed) as monkey,
    ):
        run(monkey, options.events)
    report(monkey)
    if monkey.events["while training"] < MIN_TRAINING * options.events:
        raise SystemExit(
            "Training hardly ran. Is the cache full? `othello-arena compile` fills it."
        )
    if unseen := SCREENS - set(monkey.visits):
        raise SystemExit(f"Never reached: {', '.join(sorted(unseen))}")


if __name__ == "__main__":
    main()
