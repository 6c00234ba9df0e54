"""The window's experiment, which goes on whichever screen is showing."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.lab.experiment import Experiment
from othello_arena.lab.figure import draw_figure, figure_format
from othello_arena.lab.plot import Plot
from othello_arena.lab.results import Results
from othello_arena.lab.sweep import Sweep
from othello_arena.lab.worker import Worker
from othello_arena.storage.exports import write_export

READING_SECONDS = 0.25


class CompareController:
    def __init__(self, tasks: Tasks, notify: Callable[[str], object]) -> None:
        self.results: Results | None = None
        self.refusal: str | None = None
        """Why the last experiment could not begin."""
        self._slot, self._notify = TaskSlot(tasks), notify
        self._sweep: Sweep | None = None
        self._read_at = -math.inf

    @property
    def running(self) -> bool:
        return self._slot.busy

    def start(self, experiment: Experiment) -> None:
        self._sweep = sweep = Sweep(experiment, background=True)
        self.results, self.refusal = sweep.results, None

        def work(cancel: Cancel) -> str | None:
            try:
                sweep.run(cancel)
            except UserError as error:
                return str(error)
            return None

        def ended(refusal: str | None) -> None:
            self.results, self.refusal = None if refusal else sweep.results, refusal
            if not refusal:
                self._notify(sweep.unsaved or _("The comparison is finished."))

        self._slot.submit(work, ended)

    def stop(self) -> None:
        """The curves stay as they are. Starting the same again repeats only the unfinished runs."""
        self._slot.cancel()

    def update(self, now: float) -> float:
        """Refresh `results`, and return when the next update is due."""
        if not (self._sweep and self.running):
            return math.inf
        if now >= self._read_at + READING_SECONDS:
            self.results, self._read_at = self._sweep.results, now
        return self._read_at + READING_SECONDS


def export_figure(plot: Plot, path: Path) -> None:
    """Draw it in another process, since matplotlib would hold the GIL for a second or more."""
    with Worker() as worker:
        draw = partial(draw_figure, plot, figure_format(path))
        write_export(path, worker.call(lambda _emit: draw()))
