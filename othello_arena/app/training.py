"""The one training run that the window has going, whichever screen is showing."""

from collections.abc import Callable, Mapping
from functools import partial

from othello_arena.app.slow_motion import SlowMotion
from othello_arena.app.tasks import Tasks
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage
from othello_arena.ui.kit.frame import Frame

READING_SECONDS = 0.2  # figures that change any faster cannot be read
MAX_SAMPLES = 200


class Training:
    """`changed` hears, on the window's thread, of each new stage, checkpoint or problem."""

    def __init__(
        self, config: RunConfig, tasks: Tasks, changed: Callable[[Progress], object]
    ) -> None:
        self.config = config
        self.progress = self._posted = Progress()
        self.stopping = False
        self.runner = Runner(config, self._listen)
        self._tasks, self._changed = tasks, changed
        self._read_at = 0.0
        self._samples: list[tuple[float, Mapping[str, float]]] = []
        self.runner.start()
        self.slow_motion = SlowMotion(self.runner, self.progress) if config.paused else None

    @property
    def active(self) -> bool:
        return self.progress.stage not in (Stage.FINISHED, Stage.FAILED)

    @property
    def slowed(self) -> SlowMotion | None:
        """Its slow motion, until the run is over or told to stop."""
        return self.slow_motion if self.active and not self.stopping else None

    def stop(self) -> None:
        self.stopping = True
        self.runner.stop()

    def slow_down(self) -> None:
        self.slow_motion = SlowMotion(self.runner, self.runner.progress)

    def resume(self) -> None:
        """At full speed."""
        self.slow_motion = None
        self.runner.resume()

    def read(self, ui: Frame) -> Progress:
        """The progress to draw in this frame."""
        if self.progress.stage is Stage.RUNNING and ui.reached(self._read_at + READING_SECONDS):
            newest, self._read_at = self.runner.progress, ui.now
            if _milestone(newest) == _milestone(self.progress):
                self.progress = newest
                self._sample(newest)
            ui.redraw_at(ui.now + READING_SECONDS)
        return self.progress

    @property
    def moments(self) -> list[tuple[float, Mapping[str, float]]]:
        """The metrics over time: the stored curve's, filled in with those read in between."""
        curve = self.progress.info.curve if self.progress.info else ()
        stored = [(point.seconds, point.metrics) for point in curve]
        return sorted([*stored, *self._samples], key=lambda moment: moment[0])

    def _sample(self, progress: Progress) -> None:
        """Ever further apart, so that a long run needs hardly more memory than a short one."""
        if progress.info is None:
            return
        seconds = progress.info.seconds
        if not self._samples or seconds - self._samples[-1][0] > progress.seconds / MAX_SAMPLES:
            self._samples.append((seconds, progress.metrics))
        if len(self._samples) > 2 * MAX_SAMPLES:
            del self._samples[::2]

    def close(self) -> None:
        self.runner.abandon()
        self.runner.join()

    def _listen(self, progress: Progress) -> None:
        if _milestone(progress) != _milestone(self._posted):
            self._posted = progress
            self._tasks.post(partial(self._arrive, progress))

    def _arrive(self, progress: Progress) -> None:
        before, self.progress = self.progress, progress
        self._sample(progress)
        if progress.single_steps == before.single_steps:
            self._changed(progress)


def _milestone(progress: Progress) -> tuple[Stage, int, str | None, int]:
    return progress.stage, progress.saves, progress.problem, progress.single_steps
