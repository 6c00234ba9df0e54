"""`train`: one subcommand for each method, with options made from its settings."""

import signal
import sys
from functools import partial
from typing import Any

import click

from othello_arena.arena.roster import measured_ratings
from othello_arena.cli.options import json_option, print_json, seed_option, warn
from othello_arena.cli.progress_bar import progress_bar
from othello_arena.cli.run_options import MethodGroup, run_options
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.learning.learner import Method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.goal import missed_goal
from othello_arena.learning.training.runner import Progress, Runner, Stage
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.signals import exit_status, stop_signals


def _method_command(method: Method) -> click.Command:
    @click.command(method.name, help=method.description)
    @click.option("--name", required=True, help="What to call the opponent.")
    @click.option("--rating", type=float, help="Stop once it is just above this rating.")
    @seed_option
    @click.option("--resume", is_flag=True, help="Train the opponent of this name further.")
    @json_option
    @run_options(method)
    def train_method(name: str, as_json: bool, **options: Any) -> int:
        return _train(RunConfig(method, name=name, **options), as_json)

    return train_method


def _train(config: RunConfig, as_json: bool) -> int:
    if caution := config.method.caution(config.game):
        warn(caution)
    runner = Runner(config)
    with stop_signals(partial(_stop, runner)) as signals:
        runner.start()
        try:
            _watch(runner)
        finally:
            runner.abandon()
            runner.join()
    progress = runner.progress
    if progress.problem:
        raise UserError(progress.problem)
    info = progress.info
    if info and not signals and (goal := missed_goal(info)) is not None:
        warn(f"The run ended before it passed {goal:.0f}. Go on with --resume --rating {goal:g}.")
    if info and as_json:
        print_json(
            path=str(progress.path),
            games=info.games,
            seconds=progress.seconds,
            rating=info.rating,
            kept={"games": info.kept.games, "seconds": info.kept.seconds},
            milestones=[milestone._asdict() for milestone in info.milestones],
            discoveries=[discovery._asdict() for discovery in info.discoveries],
        )
    elif info:
        _print_result(info)
        click.echo(f"Saved to {progress.path}")
        click.echo("It is now an opponent in the window, and a player in every command.")
    return exit_status(signals)


def _print_result(info: ModelInfo) -> None:
    click.echo(f"{info.name}: rating {info.rating:.0f} after {info.kept.games:,} games.")
    if info.kept_earlier:
        last = info.curve[-1]
        click.echo(
            f"That snapshot was kept, because after {last.games:,} games "
            f"the rating had fallen to {last.rating:.0f}."
        )
    ratings = {spec: rating.value for spec, rating in measured_ratings(GAMES[info.game]).items()}
    if best := max(info.milestones, key=lambda one: ratings.get(one.opponent, 0), default=None):
        click.echo(
            f"It overtook {best.opponent} after {best.games:,} games: "
            f"{best.wins} wins, {best.draws} draws, {best.losses} losses."
        )


def _watch(runner: Runner) -> None:
    """Show the progress until the run ends. If it cannot be saved, ask whether to try again."""
    while True:
        with progress_bar(runner.config.name) as show:
            while not runner.join(0.1) and not _is_stuck(runner.progress):
                show(runner.progress)
            show(runner.progress)
        if not _is_stuck(runner.progress) or not (sys.stdin and sys.stdin.isatty()):
            return
        if not click.confirm(f"{runner.progress.problem} Try again?", default=True, err=True):
            return
        before = runner.progress
        runner.save()
        while runner.progress is before:
            runner.join(0.05)


def _is_stuck(progress: Progress) -> bool:
    return progress.stage is Stage.UNSAVED and progress.problem is not None


def _stop(runner: Runner, signal_number: int) -> None:
    """End the run and keep the model."""
    if _is_stuck(runner.progress):
        raise click.Abort  # out of the question that is waiting for an answer
    # After Ctrl-C someone is there to ask, should saving fail.
    (runner.stop if signal_number == signal.SIGINT else runner.abandon)()


command = MethodGroup("train", _method_command, help="Train an opponent by one of these methods.")
