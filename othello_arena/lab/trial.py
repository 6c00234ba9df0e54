"""One run of an experiment, as a worker process does it."""

from collections.abc import Callable

import msgspec
import numpy as np

from othello_arena.lab.measures import measure
from othello_arena.learning.learner import DivergedError
from othello_arena.learning.training.blocking import train_to_end
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.progress import Progress
from othello_arena.players.entry import PlayerEntry
from othello_arena.players.registry import SCRIPT_PLAYERS


class Point(msgspec.Struct, frozen=True):
    measures: dict[str, int | float]
    """What every method has: the rating, the tests, and counters, which stay whole numbers."""
    metrics: dict[str, float]
    """The method's own measures."""
    fraction: float
    """The share of the run that was done."""


class Curve(msgspec.Struct, frozen=True):
    points: tuple[Point, ...] = ()
    finished: bool = False
    problem: str | None = None
    """Why it ended early."""
    diverged: bool = False
    """Whether the problem is a result of the settings, which would only happen again."""


def rehearse(config: RunConfig, players: dict[str, PlayerEntry], _emit: object) -> None:
    """Make the learner, which is what finds out whether its opponent and its files will do."""
    SCRIPT_PLAYERS.update(players)
    config.method.create(config.game, config.settings(), np.random.default_rng(0))


def run_trial(
    config: RunConfig,
    players: dict[str, PlayerEntry],
    test_games: int,
    emit: Callable[[Point], object],
) -> bool:
    """Train, and emit each point of the curve. Returns whether training diverged."""
    SCRIPT_PLAYERS.update(players)
    measured = -1

    def listen(progress: Progress) -> None:
        nonlocal measured
        if not (progress.info and progress.info.curve and progress.player):
            return
        info, point = progress.info, progress.info.curve[-1]
        if point.rounds > measured:
            measured = point.rounds
            rng = np.random.default_rng([info.seed, point.rounds, 1])
            measures = {
                "games": point.games,
                "seconds": point.seconds,
                "rounds": point.rounds,
                "rating": point.rating,
                "rating_error": point.error,
                **measure(config.game, progress.player, test_games, rng),
            }
            emit(Point(measures, point.metrics, progress.fraction))

    try:
        train_to_end(config, listen)
    except DivergedError:
        return True
    return False
