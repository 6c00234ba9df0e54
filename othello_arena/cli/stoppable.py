"""Runs games so that their results are reported even after a signal or an engine's failure."""

import os
import sys
import threading
import time
from collections.abc import Callable

import click

from othello_arena.cli.compiling import Stopwatch
from othello_arena.cli.games_bar import ShowShare, games_bar
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.signals import exit_status, stop_signals

NOTHING_PLAYED = "Stopped before any result was complete."
POLL_SECONDS = 0.05
GRACE_SECONDS = 1.0


def run_stoppable(
    play: Callable[[Cancel, ShowShare], object], report: Callable[[float], object]
) -> int:
    """Call `play` on another thread, and then `report` with the seconds, however that ends.

    Returns the exit status. An error in `play` is raised after the report.
    """
    cancel, watch, errors = Cancel(), Stopwatch(), []
    reporting_since: float | None = None

    def work(show: ShowShare) -> None:
        try:
            play(cancel, show)
        except BaseException as error:  # noqa: BLE001 - raised again on the main thread
            errors.append(error)

    def abort_stuck_report(_number: int) -> None:
        """The report may be waiting for someone to read a pipe."""
        if reporting_since and time.monotonic() > reporting_since + GRACE_SECONDS:
            raise click.Abort

    with stop_signals(abort_stuck_report) as signals:
        try:
            with games_bar() as show, watch:
                worker = threading.Thread(target=work, args=(show,), name="games", daemon=True)
                worker.start()
                while worker.is_alive() and not signals:
                    worker.join(POLL_SECONDS)
                cancel.cancel()
                worker.join(GRACE_SECONDS)
        finally:  # the bar fails once the terminal has closed
            reporting_since = time.monotonic()
            report(watch.seconds)
    if worker.is_alive():
        # It is compiling, or in a script's own code. Python cannot shut down safely around that.
        sys.stdout.flush()
        os._exit(exit_status(signals))
    if errors and not signals:
        raise errors[0]
    return exit_status(signals)
