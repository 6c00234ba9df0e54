"""When a run stops to rate itself, and how long it may spend on milestone matches."""

import math
from collections.abc import Iterator

from othello_arena.learning.training.goal import safe_rounds
from othello_arena.learning.training.run import Run

POINTS = 40
"""In a run by time, if it can afford them."""
COUNT_POINTS = 24
DOUBLING_ROUNDS, INFANT_GROWTH = 64, 1.4
"""In infancy the rounds between ratings double at first, and then grow by this factor."""
SHARE = 0.035
"""The share of the elapsed time that rating may take."""
GOAL_SHARE = 0.5
"""The same in a run to a rating, which must not pass it unnoticed."""
ADVANCE_SHARE, MAX_ADVANCE = 0.07, 0.7
"""An advance on that, so that a short run has a curve: a share of its length, and a cap in s."""
MATCH_SHARE, MATCH_ADVANCE = 0.02, 0.1
"""The same for milestone matches: a share of the elapsed time, and an advance in seconds."""
FINAL_MATCH_SHARE, FINAL_MATCH_RANGE = 0.1, (0.3, 3.0)
"""For the matches that are unfinished at the end: a share of the run, within these seconds."""


def final_match_allowance(run_seconds: float) -> float:
    low, high = FINAL_MATCH_RANGE
    return min(max(FINAL_MATCH_SHARE * run_seconds, low), high)


def count_points(first: int, last: int) -> Iterator[int]:
    """Yield the totals of rounds at which a run by count is rated. They grow as squares do."""
    rounds = first
    for point in range(1, COUNT_POINTS + 1):
        rounds = max(first + (last - first) * point**2 // COUNT_POINTS**2, rounds + 1)
        yield min(rounds, last)


def infant_points(infancy: int) -> Iterator[int]:
    rounds = 0
    while rounds < infancy:
        growth = 2 if rounds < DOUBLING_ROUNDS else INFANT_GROWTH
        rounds = max(round(rounds * growth), 1)
        rounds = infancy if rounds > 0.9 * infancy else rounds  # no two points close together
        yield rounds


class RatingSchedule:
    """Spaces the ratings most closely at the start, where a learner changes fastest.

    In infancy, and in a run by count, they come at fixed totals whatever they cost. So a seeded
    run repeats exactly, and the curves of different seeds line up.
    """

    def __init__(self, run: Run) -> None:
        self._run, info = run, run.info
        self._first_progress, self._first_seconds = run.progress, info.seconds
        planned = info.planned_seconds - info.seconds if info.planned_seconds else 0.0
        self._credit = min(ADVANCE_SHARE * planned, MAX_ADVANCE)
        self._points_passed = 0
        by_count = not info.planned_seconds
        counted = count_points(info.planned_from, info.planned_rounds) if by_count else ()
        self._fixed = sorted({*infant_points(info.infancy), *counted})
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
        share = SHARE if self._run.info.planned_rating is None else GOAL_SHARE
        return self._credit + share * self._elapsed > 0

    @property
    def next_stop(self) -> int | None:
        """The total of rounds at which the next rating is due, if that is fixed."""
        info = self._run.info
        stop = next((rounds for rounds in self._fixed if rounds > info.curve[-1].rounds), None)
        if stop and info.planned_rating is not None:
            return min(stop, safe_rounds(info.curve[-1], info.planned_rating))
        return stop

    @property
    def due(self) -> bool:
        info = self._run.info
        if stop := self.next_stop:
            return info.rounds >= stop
        if info.planned_rating is not None:
            grown = info.rounds >= safe_rounds(info.curve[-1], info.planned_rating)
            return grown and self.affordable
        return self._point() > self._points_passed and self.affordable

    def spent(self, seconds: float) -> None:
        """Record a rating that took this much of the run's time."""
        self._credit -= seconds
        self._points_passed = self._point()

    def _point(self) -> int:
        done = (self._run.progress - self._first_progress) / (1 - self._first_progress)
        return math.floor(POINTS * math.pow(done, 2 / 3))
