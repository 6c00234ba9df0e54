"""`sweep`: trains a method with several settings and seeds, and writes the curves."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from othello_arena.cli.games_bar import games_bar
from othello_arena.cli.options import OUTPUT_PATH, check_writable, json_option, warn
from othello_arena.cli.run_options import MethodGroup, run_options
from othello_arena.cli.sweep_report import print_summary
from othello_arena.errors import UserError
from othello_arena.i18n import set_language
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.lab.experiment import DEFAULT_FIRST_SEED, DEFAULT_SEEDS, MAX_SEEDS, Experiment
from othello_arena.lab.figure import draw_figure, figure_format
from othello_arena.lab.measures import MAX_TEST_GAMES
from othello_arena.lab.plot import Plot
from othello_arena.lab.results import Results
from othello_arena.lab.sweep import Sweep
from othello_arena.learning.learner import Method
from othello_arena.storage.exports import write_export
from othello_arena.storage.signals import exit_status, stop_signals
from othello_arena.storage.spreadsheet import write_csv

MAX_PANELS = 9


def _method_command(method: Method) -> click.Command:
    @click.command(method.name, help=method.description)
    @click.option(
        "--vary",
        "varied",
        multiple=True,
        metavar="SETTING=A,B,...",
        callback=_read_varied,
        help="A setting below, or preset, and its values. Several give every combination.",
    )
    @click.option(
        "--seeds",
        type=click.IntRange(1, MAX_SEEDS),
        default=DEFAULT_SEEDS,
        metavar="N",
        help=f"Runs of each combination. Default: {DEFAULT_SEEDS}.",
    )
    @click.option(
        "--seed",
        "first_seed",
        type=click.IntRange(0, 2**62),
        default=DEFAULT_FIRST_SEED,
        metavar="N",
        help=f"The first run's seed; the others follow it. Default: {DEFAULT_FIRST_SEED}.",
    )
    @click.option("--rating", type=float, help="End each run once it is just above this rating.")
    @click.option("--csv", type=OUTPUT_PATH, help="Write every point of every run to this file.")
    @click.option(
        "--plot", type=OUTPUT_PATH, multiple=True, help="Draw a figure: .svg, .png or .pdf."
    )
    @click.option(
        "--x-axis", default="games", metavar="COLUMN", help="games (default), or seconds."
    )
    @click.option(
        "--y-axis",
        default="rating,win_rate",
        metavar="COLUMN,...",
        help="The CSV's columns to draw, a panel for each. Default: rating,win_rate.",
    )
    @click.option("--log-x", is_flag=True, help="Make the x axis logarithmic.")
    @click.option("--name", default="", help="The figure's title.")
    @click.option(
        "--language", type=click.Choice(["en", "ja"]), default="en", help="Of the figure's labels."
    )
    @click.option(
        "--test-games",
        type=click.IntRange(2, MAX_TEST_GAMES),
        metavar="N",
        help="Games against Random at each point. Default: 1,000, or fewer for a slow player.",
    )
    @click.option(
        "--jobs",
        type=click.IntRange(1, MAX_THREADS),
        metavar="N",
        help="Runs at a time. Default: one on each core.",
    )
    @click.option(
        "--resume/--fresh", default=True, help="Reuse finished runs (default), or train again."
    )
    @json_option
    @run_options(method)
    def sweep_method(
        csv: Path | None,
        plot: tuple[Path, ...],
        x_axis: str,
        y_axis: str,
        log_x: bool,
        name: str,
        language: str,
        jobs: int | None,
        resume: bool,
        as_json: bool,
        **design: Any,
    ) -> int:
        experiment = Experiment(method, **design)
        ys = list(dict.fromkeys(one.strip() for one in y_axis.split(",")))
        if len(ys) > MAX_PANELS:
            raise UserError(f"A figure has at most {MAX_PANELS} panels.")
        # An added method's own measures are not known until it has run.
        Results(experiment).plot(x_axis, [] if method.added else ys)
        _check_outputs(csv, plot)

        def plot_of(results: Results) -> Plot:
            with _in_language(language):
                return results.plot(x_axis, ys, log_x, name)

        results, status = _run(Sweep(experiment, jobs or 0, resume))
        if any(curve.points for curve in results.curves.values()):
            if csv:
                write_csv(csv, results.rows())
            for path in plot:
                write_export(path, draw_figure(plot_of(results), figure_format(path)))
            print_summary(results, as_json)
        return status or _report_failures(results)

    return sweep_method


def _read_varied(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    varied: dict[str, str] = {}
    for one in given:
        typed, equals, values = one.partition("=")
        name = typed.strip().removeprefix("--").replace("-", "_")
        if not equals:
            raise click.BadParameter(f"{one!r} is not SETTING=A,B, as in learning-rate=0.01,0.3")
        if name in varied:
            raise click.BadParameter(f"{typed!r} is varied twice")
        varied[name] = values
    return varied


def _check_outputs(csv: Path | None, figures: tuple[Path, ...]) -> None:
    for path in figures:
        figure_format(path)
    paths = [csv, *figures] if csv else figures
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise UserError("The table and each figure need a file of their own.")
    for path in paths:
        check_writable(path)


@contextmanager
def _in_language(language: str) -> Iterator[None]:
    set_language(language)
    try:
        yield
    finally:
        set_language("en")


def _run(sweep: Sweep) -> tuple[Results, int]:
    """Return the finished runs, and the status of the signal that stopped it, or 0."""
    experiment, cancel = sweep.results.experiment, Cancel()
    if caution := experiment.method.caution(experiment.game):
        warn(caution)
    with stop_signals(lambda _number: cancel.cancel()) as signals, games_bar("Training") as show:
        sweep.run(cancel, _progress_reporter(sweep, show))
    results, total = sweep.results.finished, len(experiment.trials)
    if sweep.unsaved:
        warn(f"Note: these runs could not be kept for resuming. {sweep.unsaved}")
    if len(results.curves) < total:
        warn(f"Stopped after {len(results.curves)} of {total} runs. Repeat the command to go on.")
    return results, exit_status(signals)


def _progress_reporter(sweep: Sweep, show: Callable[[float], None]) -> Callable[[], None]:
    """A terminal has a bar. A log file gets a line as each run ends."""
    total, told = len(sweep.results.experiment.trials), None

    def report() -> None:
        nonlocal told
        results = sweep.results
        done = len(results.finished.curves)
        if told is None and done:
            print(f"{done} of {total} runs were done before.", file=sys.stderr)
        elif told is not None and done > told and not sys.stderr.isatty():
            warn(f"{done} of {total} runs are done.")
        told = done
        show(results.fraction)

    return report


def _report_failures(results: Results) -> int:
    """A run that diverges is a result. One that fails in another way is an error."""
    failed = [curve for curve in results.curves.values() if curve.problem]
    if len(failed) == len(results.curves) and len({curve.problem for curve in failed}) == 1:
        raise UserError(failed[0].problem)
    for problem in results.problems():
        warn(problem)
    if failed:
        raise UserError(f"{len(failed)} of {len(results.curves)} runs failed.")
    return 0


command = MethodGroup(
    "sweep", _method_command, "Compare a method's settings, over several seeds and every core."
)
