"""How long each screen takes to draw, and to answer a click or a key.

    python -m benchmarks.screens [--size 1920x1080] [--frames 60] [--opponents 200]

It draws in memory, as the window does before it shows a frame, and needs no display. The list of
past games holds 100,000, and every list is scrolled meanwhile. A screen's slowest click is the
slowest on the way to it, which is mostly the one that first draws it.
"""

import argparse
import gc
import os
import statistics
import time

import numpy as np
import pygame

from benchmarks.common import empty_home
from benchmarks.review import import_many, played
from othello_arena.games.game import GAMES
from tests.players.own_models import store_opponent
from tests.ui.driver import Driver
from tests.ui.tour import tour


class TimedDriver(Driver):
    def __init__(self, size: tuple[int, ...]) -> None:
        super().__init__(size)
        self.answers: list[float] = []

    def post(self, kind: int, **attributes: object) -> None:
        began = time.perf_counter()
        super().post(kind, **attributes)
        self.answers.append((time.perf_counter() - began) * 1000)

    def scrolled_frame(self) -> float:
        for scroll in self.controls.scrolls:
            scroll.offset += 40
        self.window.wake()
        began = time.perf_counter()
        self.frame(1 / 60)
        return (time.perf_counter() - began) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=60, help="timed on each screen")
    parser.add_argument("--opponents", type=int, default=200, help="of the user's own")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with empty_home():
        import_many([played(GAMES["othello"], np.random.default_rng(seed)) for seed in range(20)])
        for number in range(options.opponents):
            store_opponent(f"Model {number}", number)
        user = TimedDriver(tuple(map(int, options.size.split("x"))))
        gc.freeze()  # as the program does after its imports
        print(f"{'ms, pygame ' + pygame.__version__:<32}{'frame':>8}{'most':>8}{'click':>8}")
        try:
            for stop in tour(user):
                times = [user.scrolled_frame() for _ in range(options.frames)]
                figures = statistics.median(times), max(times), max(user.answers, default=0)
                print(f"{stop:<32}" + "".join(f"{ms:8.1f}" for ms in figures), flush=True)
                user.answers.clear()
        finally:
            user.close()


if __name__ == "__main__":
    main()
