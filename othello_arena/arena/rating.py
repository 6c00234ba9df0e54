"""Ratings from results, by maximum likelihood on the Elo scale."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from othello_arena.arena.match import Tally

ELO_PER_LOGIT = 400 / np.log(10)
PRIOR_DRAWS = 0.5
"""Added to each pairing, so that a clean sweep gives a finite gap."""
MAX_STEP = 1.0
"""Newton's method overshoots on lopsided results without this limit, in logits."""


class Rating(NamedTuple):
    """On the Elo scale, with Random at zero."""

    value: float
    error: float
    """One standard error."""


def fit_ratings(
    results: Mapping[tuple[str, str], Tally],
    fixed: Mapping[str, float],
    priors: Mapping[str, Rating] | None = None,
    prior_draws: float = PRIOR_DRAWS,
) -> dict[str, Rating]:
    """Rates all who played. Each must be linked by results to a player whose rating is `fixed`,
    or of whom there is an earlier belief, which counts for more the smaller its error is.
    """
    names = list(dict.fromkeys(name for pair in results for name in pair))
    sides = np.array([[(name == a) - (name == b) for name in names] for a, b in results], float)
    games = np.array([tally.games for tally in results.values()]) + prior_draws
    points = np.array([tally.points for tally in results.values()]) + prior_draws / 2
    free = np.array([name not in fixed for name in names])
    priors = priors or {}
    given = {name: belief.value for name, belief in priors.items()} | dict(fixed)
    middle = np.mean([given[name] for name in names if name in given])
    strengths = np.array([given.get(name, middle) for name in names]) / ELO_PER_LOGIT
    doubts = np.array([priors[name].error if name in priors else np.inf for name in names])
    believed, trust = strengths[free], (ELO_PER_LOGIT / doubts[free]) ** 2

    for _step in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        slope = sides[:, free].T @ (points - games * expected)
        slope += trust * (believed - strengths[free])
        curvature = sides[:, free].T * (games * expected * (1 - expected)) @ sides[:, free]
        curvature += np.diag(trust)
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        strengths[free] += step * min(1, MAX_STEP / max(longest, 1e-12))
        if longest < 1e-6:
            break

    errors = np.zeros(len(names))
    errors[free] = np.sqrt(np.diag(np.linalg.inv(curvature)))
    return {
        name: Rating(float(strength * ELO_PER_LOGIT), float(error * ELO_PER_LOGIT))
        for name, strength, error in zip(names, strengths, errors, strict=True)
    }
