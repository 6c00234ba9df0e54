"""When a run stops to rate itself, and how long it may spend on milestone matches."""

import math

from othello_arena.learning.training.run import Run

POINTS = 40
SHARE = 0.035
"""The share of the elapsed time that rating may take."""
ADVANCE_SHARE, MAX_ADVANCE = 0.07, 0.7
"""An advance on that, so that a short run has a curve: a share of its length, and a cap in s."""
MATCH_SHARE, MATCH_ADVANCE = 0.02, 0.1
"""The same for milestone matches: a share of the elapsed time, and an advance in seconds."""
FINAL_MATCH_SHARE, FINAL_MATCH_RANGE = 0.1, (0.3, 3.0)
"""For the matches that are unfinished at the end: a share of the run, within these seconds."""


def final_match_allowance(run_seconds: float) -> float:
    low, high = FINAL_MATCH_RANGE
    return min(max(FINAL_MATCH_SHARE * run_seconds, low), high)


class RatingSchedule:
    """Spaces the ratings most closely at the start, where a learner changes fastest."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._first_progress, self._first_seconds = run.progress, run.info.seconds
        planned = run.info.planned_seconds - run.info.seconds if run.info.planned_seconds else 0.0
        self._credit = min(ADVANCE_SHARE * planned, MAX_ADVANCE)
        self._points_passed = 0
        self.spent_on_matches = 0.0

    @property
    def _elapsed(self) -> float:
        return self._run.info.seconds - self._first_seconds

    @property
    def match_allowance(self) -> float:
        """The seconds that milestone matches may take now; negative after an overrun."""
        return MATCH_ADVANCE + MATCH_SHARE * self._elapsed - self.spent_on_matches

    @property
    def affordable(self) -> bool:
        return self._credit + SHARE * self._elapsed > 0

    @property
    def due(self) -> bool:
        """A run by count is rated at fixed counts whatever it costs, so that it repeats exactly."""
        by_count = not self._run.info.planned_seconds
        return self._point() > self._points_passed and (by_count or self.affordable)

    def spent(self, seconds: float) -> None:
        """Record a rating that took this long."""
        self._credit -= seconds
        self._points_passed = self._point()

    def _point(self) -> int:
        done = (self._run.progress - self._first_progress) / (1 - self._first_progress)
        return math.floor(POINTS * math.pow(done, 2 / 3))
