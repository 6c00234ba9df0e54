"""`train`: one subcommand for each method, with options made from its settings."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from othello_arena.cli.options import game_option, json_option, print_json, seed_option, warn
from othello_arena.cli.progress_bar import progress_bar
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.learning.learner import Method, all_methods
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage
from othello_arena.settings import Field, fields

METAVARS = {bool: "on|off", int: "N", float: "NUMBER", str: "TEXT"}


def _method_command(method: Method) -> click.Command:
    @click.command(method.name, help=method.description)
    @game_option
    @click.option("--name", required=True, help="What to call the opponent.")
    @click.option(
        "--preset", type=click.Choice(list(method.presets)), help="A set of the settings below."
    )
    @click.option("--seconds", type=float, help="Time to train. Default: 60, or the count if set.")
    @seed_option
    @click.option("--resume", is_flag=True, help="Train the opponent of this name further.")
    @json_option
    def train_method(
        game: Game,
        name: str,
        preset: str | None,
        seconds: float | None,
        seed: int | None,
        resume: bool,
        as_json: bool,
        **settings: Any,
    ) -> int:
        changes = {key: value for key, value in settings.items() if value is not None}
        return _train(
            RunConfig(method, game, name, seconds, preset, changes, seed, resume), as_json
        )

    for field in fields(method.settings):
        train_method.params.append(_option(field))
    return train_method


def _option(field: Field) -> click.Option:
    """It takes text, which the plan checks just as it does the window's."""
    switch = field.kind is bool
    default = ("on" if field.default else "off") if switch else field.default
    return click.Option(
        [f"--{field.name.replace('_', '-')}"],
        metavar="|".join(field.choices) or METAVARS[field.kind],
        help=f"{field.help} Default: {default}.",
    )


def _train(config: RunConfig, as_json: bool) -> int:
    if caution := config.method.caution(config.game):
        warn(caution)
    runner = Runner(config)
    with _stopping_on_signals(runner) as signals:
        runner.start()
        try:
            _watch(runner)
        finally:
            runner.abandon()
            runner.join()
    progress = runner.progress
    if progress.problem:
        raise UserError(progress.problem)
    if (info := progress.info) and as_json:
        print_json(
            path=str(progress.path), games=info.games, seconds=progress.seconds, rating=info.rating
        )
    elif info:
        click.echo(f"{info.name}: rating {info.rating:.0f} after {info.games:,} games.")
        click.echo(f"Saved to {progress.path}")
        click.echo("It is now an opponent in the window, and a player in every command.")
    return 128 + signals[0] if signals else 0


def _watch(runner: Runner) -> None:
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


@contextmanager
def _stopping_on_signals(runner: Runner) -> Iterator[list[int]]:
    """Ctrl-C, SIGTERM and a closed terminal end the run and keep the model."""
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        received.append(number)
        if _is_stuck(runner.progress):
            raise click.Abort  # out of the question that is waiting for an answer
        # After Ctrl-C someone is there to ask, should saving fail.
        (runner.stop if number == signal.SIGINT else runner.abandon)()

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # A hang-up stays ignored under nohup.
    wanted = [n for n in numbers if n.name != "SIGHUP" or signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in wanted}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


command = click.Group(
    "train",
    [_method_command(method) for method in all_methods()],
    help="Raise an opponent by one of these methods.",
    subcommand_metavar="METHOD [OPTIONS]",
)
