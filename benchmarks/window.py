"""How soon the window opens and can be played, and how smoothly it draws.

    python -m benchmarks.window [--size 1920x1080] [--launches 5]

It needs a display at least that large. Each measurement starts the real program in a new process,
with empty data and cache folders of its own, and works it by posting mouse events.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

SAMPLE_SECONDS = 10


class Probe:
    """Runs inside the program. A scenario is a generator, advanced at each turn of the loop."""

    def __init__(self, scenario: str, launched: float, size: tuple[int, int]) -> None:
        self.figures: dict[str, float] = {}
        self._launched, self._size = launched, size
        self._steps = getattr(self, scenario)()
        self._frames: list[tuple[float, float]] = []  # when each was shown, and its drawing time
        self.window: Any = None
        self.loop: Any = None

    def run(self) -> None:
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        from othello_arena.__main__ import main
        from othello_arena.ui.window import Window

        paint = Window.paint

        def watched_paint(window: Any, draw: Callable[[Any], object]) -> None:
            began, drawn = time.perf_counter(), []
            paint(window, lambda ui: (draw(ui), drawn.append(time.perf_counter())))
            self.window, self.loop = window, getattr(draw, "__self__", None)
            if drawn:
                self._frames.append((time.perf_counter(), drawn[0] - began))
            if self.loop and self.loop.context.overlays.dialogs:
                sys.exit(self.loop.context.overlays.dialogs[0].message)
            if next(self._steps, "done") == "done":
                window.closing = True

        Window.paint = watched_paint
        sys.argv[1:] = []
        main()
        print(json.dumps(self.figures))

    def launch(self) -> Iterator[None]:
        self._note("window on screen, s")
        yield from self._click("play", "start")
        yield from self._move()
        self._note("first move played, s")
        yield from self._until(lambda: len(self.loop.router.screen.session.moves) == 2)
        self._note("first reply shown, s")

    def train(self) -> Iterator[None]:
        yield from self._resize()
        yield from self._click("train", "seconds 60.0", "start")
        yield from self._until(lambda: self.loop.context.training.progress.games_per_second)
        used = time.thread_time()
        yield from self._wait(SAMPLE_SECONDS)
        share = (time.thread_time() - used) / SAMPLE_SECONDS / (os.process_cpu_count() or 1)
        self.figures["training: the window's thread, % of all cores"] = share * 100
        yield from self._sample("training")

    def think(self) -> Iterator[None]:
        yield from self._resize()
        self.loop.context.start_game(self.loop.context.game, ("engine", "engine"))
        yield from self._until(lambda: self.loop.router.screen.session.moves)
        yield from self._sample("thinking")

    def idle(self) -> Iterator[None]:
        yield from self._resize()
        yield from self._click("play", "start")
        yield from self._move()  # its sound opens the audio device, which then stays open
        yield from self._until(lambda: len(self.loop.router.screen.session.moves) == 2)
        yield from self._wait(2)
        used = time.process_time()
        yield from self._wait(SAMPLE_SECONDS)
        self.figures["idle board, % of a core"] = (
            (time.process_time() - used) / SAMPLE_SECONDS * 100
        )

    def _note(self, milestone: str) -> None:
        self.figures[milestone] = time.time() - self._launched

    def _until(self, condition: Callable[[], object]) -> Iterator[None]:
        while not condition():
            yield

    def _wait(self, seconds: float) -> Iterator[None]:
        end = time.perf_counter() + seconds
        yield from self._until(lambda: time.perf_counter() > end)

    def _resize(self) -> Iterator[None]:
        self.window.native.size = self._size
        yield from self._until(lambda: self.loop and self.window.ui.surface.size == self._size)

    def _click(self, *keys: str) -> Iterator[None]:
        declared = self.window.ui.controls.declared
        for key in keys:
            yield from self._until(lambda key=key: key in declared)
            yield from self._click_at(declared[key].box.centre)

    def _click_at(self, point: tuple[float, float]) -> Iterator[None]:
        import pygame

        position = [length * self.window.points_per_unit for length in point]
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=position, button=pygame.BUTTON_LEFT))
        yield

    def _move(self) -> Iterator[None]:
        screen = self.loop.router.screen
        yield from self._until(lambda: screen.controller.choices)
        square = min(screen.view.squares(screen.controller.choices))
        yield from self._click_at(screen.view.cell(square).centre)
        yield from self._until(lambda: screen.session.moves)

    def _sample(self, activity: str) -> Iterator[None]:
        """Asks for every frame, as a moving mouse does, so that no interval is merely idle."""
        self._frames.clear()
        for _ in self._wait(SAMPLE_SECONDS):
            self.window.wake()
            yield
        shown, drawing = zip(*self._frames, strict=True)
        intervals = [later - earlier for earlier, later in pairwise(shown)]
        percentiles = statistics.quantiles(intervals, n=100)
        self.figures |= {
            f"{activity}: frame interval, median, ms": percentiles[49] * 1000,
            f"{activity}: frame interval, 99th percentile, ms": percentiles[98] * 1000,
            f"{activity}: drawing a frame, median, ms": statistics.median(drawing) * 1000,
        }


def _environment(cache: str, home: str) -> dict[str, str]:
    return os.environ | {"XDG_CACHE_HOME": cache, "OTHELLO_ARENA_HOME": home, "LANG": "en_US"}


def measure(scenario: str, cache: str, size: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "benchmarks.window", "--size", size]
        command += ["--scenario", scenario, "--launched", str(time.time())]
        output = subprocess.check_output(command, env=_environment(cache, home))
    figures: dict[str, float] = json.loads(output.splitlines()[-1])
    return figures


def report(heading: str, runs: list[dict[str, float]]) -> None:
    for name in runs[0]:
        print(
            f"{heading + name:<52}{statistics.median(run[name] for run in runs):8.2f}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="1920x1080", help="of the window while frames are timed")
    parser.add_argument("--launches", type=int, default=5, help="of each kind; the median is shown")
    parser.add_argument("--scenario", help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.scenario:
        width, height = map(int, options.size.split("x"))
        Probe(options.scenario, options.launched, (width, height)).run()
        return
    with tempfile.TemporaryDirectory() as caches:
        cold = [f"{caches}/{launch}" for launch in range(options.launches)]
        report("first launch: ", [measure("launch", cache, options.size) for cache in cold])
        warm = cold[0]
        compile_all = [sys.executable, "-m", "othello_arena", "compile"]
        subprocess.run(compile_all, env=_environment(warm, caches), check=True, capture_output=True)
        report("later launch: ", [measure("launch", warm, options.size) for _ in cold])
        for scenario in ("train", "think", "idle"):
            report("", [measure(scenario, warm, options.size)])


if __name__ == "__main__":
    main()
