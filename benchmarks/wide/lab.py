"""Sweeps, Compare, and the class tournament."""

import math
import time
from functools import partial

from benchmarks.wide.inputs import OTHELLO, Rng, new_seed
from benchmarks.wide.scaling import Cost, Job, command_cost, page_cost, scratch_folder, window
from othello_arena.lab.experiment import Experiment
from othello_arena.learning.learner import get_method
from othello_arena.ui import routes

STUDENT = """
def play(board):
    return board.moves[(len(board.moves) + {seed}) % 997 % len(board.moves)]
"""


def _sweep(seeds: int, games: int, first_seed: int, *options: object) -> Cost:
    runs = "--vary", "learning-rate=0.1,0.3", "--seeds", seeds, "--seed", first_seed
    learner = "q-learning", "--game", "othello4", "--games", games
    return command_cost("sweep", *learner, *runs, *options)


def _many_runs(seeds: int, rng: Rng) -> Cost:
    return _sweep(seeds, 2000, new_seed(rng))


def _long_runs(games: int, rng: Rng) -> Cost:
    return _sweep(1, games, new_seed(rng))


def _export(seeds: int, rng: Rng) -> Cost:
    sweep = partial(_sweep, seeds, 200, new_seed(rng), "--test-games", 20)
    sweep()
    with scratch_folder() as folder:
        return sweep("--csv", folder / "table.csv", "--plot", folder / "figure.png")


def _open_compare(runs: int, rng: Rng) -> Cost:
    values = ("0.01", "0.03", "0.1", "0.2", "0.3", "0.5")[:runs]
    experiment = Experiment(
        get_method("q-learning"),
        OTHELLO,
        {"learning_rate": ",".join(values)},
        changes={"games": 200},
        seeds=runs // len(values),
        first_seed=new_seed(rng),
        test_games=20,
    )
    with window() as user:
        comparison = user.context.comparison
        comparison.start(experiment)
        while comparison.running:
            time.sleep(0.1)
            user.frame()
        assert len(comparison.results.finished.curves) == runs
        return page_cost(user, routes.Compare())


def _class(students: int, games: int, rng: Rng) -> Cost:
    with scratch_folder() as folder:
        files = [folder / f"student{number}.py" for number in range(students)]
        for file in files:
            file.write_text(STUDENT.format(seed=new_seed(rng)))
        return command_cost("tournament", *files, "--games", games, "--move-seconds", 60)


def _large_class(pairs: int, rng: Rng) -> Cost:
    return _class(round(0.5 + math.sqrt(2 * pairs + 0.25)), 2, rng)


JOBS = {
    "sweep": [
        Job("sweep two values by N seeds", 3, _many_runs),
        Job("sweep two runs of N games", 20_000, _long_runs),
        Job("export two values by N seeds, already trained", 3, _export),
    ],
    "compare": [Job("open Compare, with N runs", 6, _open_compare)],
    "class": [
        Job("tournament of N pairs of Python files", 45, _large_class),
        Job("tournament of four Python files, N games a pair", 20, partial(_class, 4)),
    ],
}
