"""The progress of a match, a tournament or a sweep, on a terminal's standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

type ShowShare = Callable[[float], None]
"""Takes the fraction of the games that is done."""


@contextmanager
def games_bar(label: str = "Playing") -> Iterator[ShowShare]:
    if not sys.stderr.isatty():
        yield lambda _fraction: None
        return
    from rich import console, progress  # slow to import, and a script has no use for it

    columns = *progress.Progress.get_default_columns(), progress.SpinnerColumn()
    screen = console.Console(stderr=True)
    with progress.Progress(
        *columns, console=screen, transient=True, speed_estimate_period=3600
    ) as bar:
        screen.show_cursor()  # a process that ends abruptly would leave it hidden
        task = bar.add_task(label, total=1.0)
        yield lambda fraction: bar.update(task, completed=fraction)
