"""A training run as one call, for scripts and experiments."""

from collections.abc import Callable

from othello_arena.errors import UserError
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage

POLL_SECONDS = 0.05


def train_to_end(config: RunConfig, listener: Callable[[Progress], None] | None = None) -> Progress:
    """Return the last progress, or raise what ended the run. Ctrl-C saves it first."""
    runner = Runner(config, listener)
    runner.start()
    try:
        while not runner.join(POLL_SECONDS) and runner.progress.stage is not Stage.UNSAVED:
            pass
    finally:
        runner.abandon()
        runner.join()
    progress = runner.progress
    if progress.problem:
        raise progress.error or UserError(progress.problem)
    return progress
