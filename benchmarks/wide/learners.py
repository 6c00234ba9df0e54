"""Every learner's speed, and how long it keeps the window waiting."""

import time
from collections.abc import Iterator
from itertools import pairwise

from benchmarks.common import seconds
from benchmarks.wide.table import Options, Row
from othello_arena.games.game import GAMES, Game
from othello_arena.learning.learner import Method, all_methods
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage

MAX_SILENCE, MAX_STOP = 1.0, 2.0
"""The floors, in seconds."""
SECONDS_PER_LEARNER = 2


def learners(options: Options) -> Iterator[Row]:
    """A run as the window makes it: the wait to begin, between two reports, and to stop."""
    heading = f"{'games/s':>11}{'rating':>8}{'begin':>7}{'silence':>9}{'stop':>6}"
    yield f"{f'after {SECONDS_PER_LEARNER} s':<22}{heading}", True
    for method in all_methods():
        for id in method.games:
            yield _time_learner(method, GAMES[id], options.seed)


def _time_learner(method: Method, game: Game, seed: int) -> Row:
    reports: list[float] = []

    def listen(progress: Progress) -> None:
        if progress.stage is Stage.RUNNING:
            reports.append(time.perf_counter())

    began = time.perf_counter()
    runner = Runner(RunConfig(method, game, f"wide {method.name}", seconds=60, seed=seed), listen)
    runner.start()
    try:
        while not runner.join(0.05) and runner.progress.seconds < SECONDS_PER_LEARNER:
            pass
    finally:
        asked = time.perf_counter()
        runner.abandon()
        stop = seconds(runner.join)
    name, progress = f"{method.name} {game.id}", runner.progress
    if progress.problem or not progress.info:
        return f"{name:<22}{progress.problem}", False
    silence = max(later - earlier for earlier, later in pairwise(sorted([*reports, asked])))
    figures = f"{progress.games_per_second:11,.0f}{progress.info.rating:8.0f}"
    waits = f"{reports[0] - began:7.2f}{silence:9.2f}{stop:6.2f}"
    return f"{name:<22}{figures}{waits}", silence <= MAX_SILENCE and stop <= MAX_STOP
