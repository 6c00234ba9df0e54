"""Paces a paused run through single steps, and through the scenes of each step's trace."""

from othello_arena.learning.trace import GenerationTrace
from othello_arena.learning.training.runner import Progress, Runner
from othello_arena.ui.kit.frame import Frame

BY_HAND = 0.0
BREEDING_SCENES = 4
"""Ranking, selection, crossover and mutation."""


class SlowMotion:
    def __init__(self, runner: Runner, progress: Progress) -> None:
        self.seconds_per_scene = BY_HAND
        self.scene = 0
        self.since = 0.0
        self._runner = runner
        self._steps_before = self._steps_seen = progress.single_steps
        self._scenes = 0
        self._waiting = False
        self.next()

    @property
    def begun(self) -> bool:
        return self._steps_seen > self._steps_before

    def next(self) -> None:
        if self.scene + 1 < self._scenes:
            self.scene, self.since = self.scene + 1, float("inf")
        elif not self._waiting:
            self._waiting = True
            self._runner.step()

    def back(self) -> None:
        self.scene, self.since = max(self.scene - 1, 0), float("inf")

    def advance(self, ui: Frame, progress: Progress) -> None:
        """Call it before drawing."""
        if progress.single_steps > self._steps_seen:
            trace = progress.trace
            self._scenes = (
                BREEDING_SCENES if trace and isinstance(trace[0], GenerationTrace) else len(trace)
            )
            self._steps_seen, self._waiting = progress.single_steps, False
            self.scene, self.since = 0, ui.now
        elif self.seconds_per_scene and ui.reached(
            min(self.since, ui.now) + self.seconds_per_scene
        ):
            self.next()
            if not self._waiting:
                ui.redraw_at(ui.now)
        self.since = min(self.since, ui.now)
