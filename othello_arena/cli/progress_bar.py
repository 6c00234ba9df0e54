"""A training run's progress on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.console
import rich.progress

from othello_arena.learning.training.runner import Progress, Stage


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[Progress], None]]:
    """Yield a function that shows the run's progress."""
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
    said: set[str | None] = {None}

    def show(progress: Progress) -> None:
        nonlocal tenths_shown
        running = progress.stage is Stage.RUNNING
        # Once the run is over, a problem is the command's error.
        for message in (progress.notice, progress.problem if running else None):
            if message not in said:
                said.add(message)
                console.print(message, soft_wrap=True)
        if not progress.seconds or not progress.info:
            return
        status = (
            f"rating {progress.info.curve[-1].rating:.0f}, {progress.info.games:,} games "
            f"({progress.games_per_second:,.0f}/s), {progress.seconds_left:.0f} s left"
        )
        bar.update(task, completed=progress.fraction, status=status, refresh=True)
        # A log file gets a line for each tenth of the run in place of a moving bar.
        if running and not console.is_terminal and int(progress.fraction * 10) > tenths_shown:
            tenths_shown = int(progress.fraction * 10)
            console.print(f"{progress.fraction:4.0%} {status}", soft_wrap=True)

    with bar:
        yield show
