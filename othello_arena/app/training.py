"""The window's training run, which goes on whichever screen is showing."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from othello_arena.app.slow_motion import SlowMotion
from othello_arena.app.tasks import Tasks
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage
from othello_arena.storage.ids import new_id
from othello_arena.storage.model_file import CurvePoint
from othello_arena.storage.model_store import model_spec

READING_SECONDS = 0.2  # figures that change any faster cannot be read
MAX_SAMPLES = 200


class TrainingController:
    """`changed` is called on the window's thread at each new stage, checkpoint or problem."""

    def __init__(
        self, config: RunConfig, tasks: Tasks, changed: Callable[[Progress], object]
    ) -> None:
        id = config.id or new_id()
        self.config = config = replace(config, id=id)
        self.spec = model_spec(id)
        self.progress = self._posted = Progress()
        self.stopping = False
        self.runner = Runner(config, self._listen)
        self._tasks, self._changed = tasks, changed
        self._read_at = 0.0
        self._after_save: tuple[int, Callable[[], object]] | None = None  # and the saves before it
        self._samples: list[CurvePoint] = []
        self.runner.start()
        self.slow_motion = SlowMotion(self.runner, self.progress) if config.paused else None

    @property
    def active(self) -> bool:
        return self.progress.stage not in (Stage.FINISHED, Stage.FAILED)

    @property
    def slowed(self) -> SlowMotion | None:
        """The slow motion, if it is on and the run is neither over nor stopping."""
        return self.slow_motion if self.active and not self.stopping else None

    def stop(self) -> None:
        self.stopping = True
        self.runner.stop()

    def slow_down(self) -> None:
        self.slow_motion = SlowMotion(self.runner, self.runner.progress)

    def resume(self) -> None:
        """Go on at full speed."""
        self.slow_motion = None
        self.runner.resume()

    def when_saved(self, action: Callable[[], object]) -> None:
        """Call `action` once the newest snapshot is on disk, unless saving it fails."""
        learning = self.progress.stage is Stage.RUNNING or self.slowed
        if learning and not self.progress.problem:
            self._after_save = self.runner.progress.saves, action
            self.runner.save()
        else:
            action()

    @property
    def awaits_save(self) -> bool:
        return self._after_save is not None

    def cancel_when_saved(self) -> None:
        self._after_save = None

    def update(self, now: float) -> float:
        """Refresh `progress`, and return when the next update is due."""
        if self._after_save:
            self._check_saved(*self._after_save)
        if self.progress.stage is not Stage.RUNNING:
            return math.inf
        if now >= self._read_at + READING_SECONDS:
            newest, self._read_at = self.runner.progress, now
            if _state(newest) == _state(self.progress):
                self.progress = newest
                self._sample(newest)
        return self._read_at + READING_SECONDS

    def _check_saved(self, saves_before: int, action: Callable[[], object]) -> None:
        saved = self.progress.saves > saves_before or not (self.active or self.progress.problem)
        if saved or self.progress.problem:
            self._after_save = None
        if saved:
            action()

    @property
    def metric_history(self) -> list[CurvePoint]:
        """The stored curve's points, and the samples taken between them."""
        curve = self.progress.info.curve if self.progress.info else ()
        return sorted([*curve, *self._samples], key=lambda point: point.seconds)

    def _sample(self, progress: Progress) -> None:
        """Keep the metrics at growing intervals, so that a long run's samples stay few."""
        if (info := progress.info) is None or info.games <= info.infancy:  # the curve has those
            return
        interval = progress.seconds / MAX_SAMPLES
        if not self._samples or info.seconds - self._samples[-1].seconds > interval:
            metrics = dict(progress.metrics)
            self._samples.append(
                CurvePoint(info.seconds, info.games, info.rounds, info.rating, 0.0, metrics)
            )
        if len(self._samples) > 2 * MAX_SAMPLES:
            del self._samples[::2]

    def close(self) -> None:
        self.runner.abandon()
        self.runner.join()

    def _listen(self, progress: Progress) -> None:
        if _state(progress) != _state(self._posted):
            self._posted = progress
            self._tasks.post(partial(self._arrive, progress))

    def _arrive(self, progress: Progress) -> None:
        before, self.progress = self.progress, progress
        self._sample(progress)
        if progress.single_steps == before.single_steps:
            self._changed(progress)


def _state(progress: Progress) -> tuple[object, ...]:
    """The parts of a progress report whose every change the window must see."""
    return progress.stage, progress.saves, progress.problem, progress.notice, progress.single_steps
