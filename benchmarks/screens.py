"""How long each screen takes to draw.

    python -m benchmarks.screens [--size 1920x1080] [--frames 60]

It draws in memory, as the window does before it shows a frame, and needs no display. The list of
past games holds 100,000 and is scrolled meanwhile.
"""

import argparse
import os
import statistics
import time

import numpy as np
import pygame

from benchmarks.common import empty_home
from benchmarks.review import import_many, played
from othello_arena.games.game import GAMES
from tests.ui.driver import Driver
from tests.ui.tour import tour


def milliseconds(user: Driver) -> float:
    for scroll in user.controls.scrolls:
        scroll.offset += 40
    user.now += 1 / 60
    user.window.wake()
    began = time.perf_counter()
    user.shell.step()
    return (time.perf_counter() - began) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=60, help="timed on each screen")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with empty_home():
        import_many([played(GAMES["othello"], np.random.default_rng(seed)) for seed in range(20)])
        user = Driver(tuple(map(int, options.size.split("x"))))
        print(f"{'ms a frame, pygame ' + pygame.__version__:<32}{'median':>8}{'most':>8}")
        try:
            for stop in tour(user):
                times = [milliseconds(user) for _ in range(options.frames)]
                print(f"{stop:<32}{statistics.median(times):8.1f}{max(times):8.1f}", flush=True)
        finally:
            user.close()


if __name__ == "__main__":
    main()
