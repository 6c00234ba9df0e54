"""Paces a paused run through single steps, and through the scenes of each step's trace."""

import math

from othello_arena.learning.trace import DqnUpdate, GenerationTrace, SearchTrace, Trace
from othello_arena.learning.training.runner import Progress, Runner

BY_HAND = 0.0
BREEDING_SCENES = 4
"""Ranking, selection, crossover and mutation."""
DQN_SCENES = 3
"""The sample, its target and the update."""


def scene_count(trace: Trace) -> int:
    match trace:
        case (GenerationTrace(),):
            return BREEDING_SCENES
        case (DqnUpdate(),):
            return DQN_SCENES
        case (SearchTrace(playouts=playouts),):
            return len(playouts) + 1  # and then what the search found
    return len(trace)


class SlowMotion:
    def __init__(self, runner: Runner, progress: Progress) -> None:
        self.seconds_per_scene = BY_HAND
        self.scene = 0
        self.since = 0.0
        """When the scene came on show. Infinite from a change of scene to the next update."""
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
            self.scene, self.since = self.scene + 1, math.inf
        elif not self._waiting:
            self._waiting = True
            self._runner.step()

    def back(self) -> None:
        self.scene, self.since = max(self.scene - 1, 0), math.inf

    def update(self, now: float, progress: Progress) -> float:
        """Advance to `now`, and return when the next update is due."""
        if progress.single_steps > self._steps_seen:
            self._scenes = scene_count(progress.trace)
            self._steps_seen, self._waiting = progress.single_steps, False
            self.scene, self.since = 0, now
        elif self.seconds_per_scene and now >= self.since + self.seconds_per_scene:
            self.next()
        self.since = min(self.since, now)
        automatic = self.seconds_per_scene and not self._waiting
        return self.since + self.seconds_per_scene if automatic else math.inf
