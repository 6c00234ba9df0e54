"""A training run's progress on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.console
import rich.progress

from othello_arena.learning.training.runner import Progress, Stage


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[Progress], None]]:
    """Gives a function that shows an event."""
    console = rich.console.Console(stderr=True, markup=False, emoji=False, highlight=False)
    bar = rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(bar_width=20),
        rich.progress.TextColumn("{task.fields[status]}", markup=False),
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task(name, total=1.0, status="Preparing")
    tenths_shown = 0
    problem_shown = None

    def show(progress: Progress) -> None:
        nonlocal tenths_shown, problem_shown
        if not progress.seconds or not progress.info:
            return
        status = (
            f"rating {progress.info.curve[-1].rating:.0f}, {progress.info.games:,} games "
            f"({progress.games_per_second:,.0f}/s), {progress.seconds_left:.0f} s left"
        )
        bar.update(task, completed=progress.fraction, status=status, refresh=True)
        if progress.stage is Stage.RUNNING:
            if progress.problem not in (None, problem_shown):
                console.print(problem_shown := progress.problem, soft_wrap=True)
            # A log file gets a line for each tenth of the run in place of a moving bar.
            if not console.is_terminal and int(progress.fraction * 10) > tenths_shown:
                tenths_shown = int(progress.fraction * 10)
                console.print(f"{progress.fraction:4.0%} {status}", soft_wrap=True)

    with bar:
        yield show
