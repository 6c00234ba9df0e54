"""Training to a rating: how far to step towards it, and how to tell that it has been passed."""

import math
import time
from collections.abc import Callable

from othello_arena.arena.rating import Rating
from othello_arena.storage.model_file import CurvePoint, ModelInfo

MARGIN = 35
"""A run stops this far above its goal, and so takes somewhat over half of the points there."""
CLOSER_LOOKS = (100, 500)
"""Games against each rung. Each look is a fresh sample, so that a lucky one is not carried on."""
MAX_LOOK_SECONDS = 4.0
"""Of processor time. A slow player is judged by a rougher rating."""
STEEPEST_CLIMB = 650
"""Rating points for each e-fold of games, at the most."""
MIN_GROWTH = 1.06


def is_reached(rating: float, goal: float) -> bool:
    return rating >= goal + MARGIN


def missed_goal(info: ModelInfo) -> float | None:
    """Return the rating that the model's last run was meant to pass, if it did not."""
    goal = info.planned_rating
    return None if goal is None or is_reached(info.rating, goal) else goal


def rating_near(goal: float, rate: Callable[[int], Rating], games: int) -> Rating:
    """Rate by `games`, and then by ever more for as long as the goal may have been passed."""
    began = time.thread_time()
    rating = Rating(*rate(games))
    for more in CLOSER_LOOKS:
        now = time.thread_time()
        too_slow = (now - began) * more / games > MAX_LOOK_SECONDS
        if too_slow or not is_reached(rating.value + 2 * rating.error, goal):
            break
        rating, games, began = rate(more), more, now
    return rating


def safe_rounds(last: CurvePoint, goal: float) -> int:
    """Return the total of rounds that a run can go on to, without passing its goal by much."""
    headroom = min(goal + MARGIN - last.rating - last.error, STEEPEST_CLIMB)
    growth = max(math.exp(headroom / STEEPEST_CLIMB), MIN_GROWTH)
    return max(math.ceil(last.rounds * growth), last.rounds + 1)
