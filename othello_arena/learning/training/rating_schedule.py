"""When a run stops to rate itself."""

import math

from othello_arena.learning.training.run import Run

POINTS = 40
SHARE = 0.035
"""Of the time so far that rating may take."""
ADVANCE_SHARE, MAX_ADVANCE = 0.07, 0.7
"""Of the planned time, and in seconds: what it may take on top, or a short run had no curve."""


class RatingSchedule:
    """Points lie closest at the start, where a learner changes fastest."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._first_progress, self._first_seconds = run.progress, run.info.seconds
        planned = run.info.planned_seconds - run.info.seconds if run.info.planned_seconds else 0.0
        self._credit = min(ADVANCE_SHARE * planned, MAX_ADVANCE)
        self._points_passed = 0

    @property
    def affordable(self) -> bool:
        return self._credit + SHARE * (self._run.info.seconds - self._first_seconds) > 0

    @property
    def due(self) -> bool:
        """A run by count is rated at fixed counts whatever it costs, so that it repeats exactly."""
        by_count = not self._run.info.planned_seconds
        return self._point() > self._points_passed and (by_count or self.affordable)

    def spent(self, seconds: float) -> None:
        self._credit -= seconds
        self._points_passed = self._point()

    def _point(self) -> int:
        done = (self._run.progress - self._first_progress) / (1 - self._first_progress)
        return math.floor(POINTS * math.pow(done, 2 / 3))
