"""Ranks: named steps on the rating scale, one for each of the engine's levels."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import Opponent
from othello_arena.i18n import N_

TITLES = (
    N_("Newcomer"),
    N_("Beginner"),
    N_("Apprentice"),
    N_("Challenger"),
    N_("Tactician"),
    N_("Strategist"),
    N_("Veteran"),
    N_("Expert"),
    N_("Master"),
    N_("Virtuoso"),
    N_("Sage"),
    N_("Legend"),
)


class Rank(NamedTuple):
    number: int
    """From 1. Rank n + 1 is as strong as level n."""
    title: str
    """Untranslated, like the next."""
    next_title: str | None
    progress: float
    """How much of the way to the next rank is behind, from 0 to 1."""


UNRATED = Rank(1, TITLES[0], TITLES[1], 0.0)


def level_ratings(opponents: Iterable[Opponent]) -> list[float]:
    """List the ratings at which the ranks after the first begin."""
    levels = (one for one in opponents if one.level)
    return sorted(one.rating for one in levels if one.rating is not None)[: len(TITLES) - 1]


def proven(rating: Rating) -> float:
    """Take off one standard error, so that a rank is earned by many games and not by one."""
    return rating.value - rating.error


def rank_of(rating: Rating, levels: Sequence[float]) -> Rank:
    """`levels` is from `level_ratings`."""
    strength = proven(rating)
    passed = bisect_right(levels, strength)
    if passed == len(levels):
        return Rank(passed + 1, TITLES[passed], None, 1.0)
    goal = levels[passed]
    if passed:
        progress = (strength - levels[passed - 1]) / (goal - levels[passed - 1])
    else:  # the first rank has no floor: half at a rating of 0, and never quite empty
        progress = goal / (2 * goal - strength)
    return Rank(passed + 1, TITLES[passed], TITLES[passed + 1], progress)
