"""Processor time for a frame while something moves, with and without the display list.

python -m benchmarks.animation [--size 3840x2160]
"""

import argparse
import os
import statistics
import time
from collections.abc import Iterator
from itertools import batched

import pygame

from benchmarks.common import empty_home
from tests.ui.driver import Driver
from tests.ui.tour import CONNECT_GAME, OTHELLO_GAME

FRAMES = 24


def scenes(user: Driver) -> Iterator[str]:
    """Start each movement, and yield its name."""
    moves = ["".join(pair) for pair in batched(OTHELLO_GAME, 2, strict=True)]
    user.start_game("othello")
    user.play(*moves[:50])
    yield "discs flip"
    user.click("resign", "dialog confirm")
    yield "confetti"
    user.start_game("connect4")
    user.play(*CONNECT_GAME[:14])
    yield "a disc falls"
    user.click("new game")
    user.point_at(user.controls.scrolls[0].view.centre)
    user.post(pygame.MOUSEWHEEL, precise_y=9)
    yield "opponents scroll"
    user.click("back", "learn", "game othello")
    user.until(lambda: not user.context.tasks.running)
    user.point_at(user.controls.declared["daily"].box.centre)
    yield "a card lights in Learn"
    user.paste(OTHELLO_GAME)
    user.reviewed().go_to_ply(30)
    user.press(pygame.K_RIGHT)
    yield "a step in a review"


def frame_times(user: Driver) -> Iterator[float]:
    """In milliseconds, for as long as frames are wanted at once."""
    for _frame in range(FRAMES):
        user.window.wake()
        began = time.thread_time()
        user.frame(1 / 60)
        yield (time.thread_time() - began) * 1000
        if user.ui.next_due > user.now:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="3840x2160")
    size = tuple(map(int, parser.parse_args().size.split("x")))
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for retains in (True, False):
        with empty_home():
            user = Driver(size)
            user.ui.retains = retains
            print(f"{'ms, changes only' if retains else 'ms, whole frames':<28}  median    most")
            try:
                for scene in scenes(user):
                    times = list(frame_times(user))
                    print(f"{scene:<28}{statistics.median(times):8.1f}{max(times):8.1f}")
            finally:
                user.close()


if __name__ == "__main__":
    main()
