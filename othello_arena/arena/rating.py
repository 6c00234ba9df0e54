"""Bradley-Terry ratings on the Elo scale, fitted by Newton's method.

P(a beats b) = 1 / (1 + 10 ** ((R_b - R_a) / 400)), and a draw is half a win. A rating may have a
Gaussian prior. Standard errors come from the inverse Hessian of the log posterior.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from othello_arena.arena.match import Tally

ELO_PER_LOGIT = 400 / np.log(10)
PRIOR_DRAWS = 0.5
"""Virtual draws added to each pair's games, so that a clean sweep gives a finite gap."""
MAX_STEP = 1.0
"""The longest Newton step, in logits. Without a limit it overshoots on lopsided results."""


class Rating(NamedTuple):
    """A strength on the Elo scale, with Random at zero."""

    value: float
    error: float
    """One standard error."""


class Evidence(NamedTuple):
    """A match's result for the first player, where some of its games may have been repeats."""

    share: float
    """The share of the points, from 0 to 1."""
    games: int
    """The number of independent games that it counts for."""


def fit_ratings(
    results: Mapping[tuple[str, str], Tally | Evidence],
    fixed: Mapping[str, float],
    priors: Mapping[str, Rating] | None = None,
    prior_draws: float = PRIOR_DRAWS,
) -> dict[str, Rating]:
    """Return the maximum a posteriori rating of everyone in `results`.

    Each player must be linked by results to one whose rating is `fixed` or has a prior.
    """
    names = list(dict.fromkeys(name for pair in results for name in pair))
    sides = np.array([[(name == a) - (name == b) for name in names] for a, b in results], float)
    games = np.array([result.games for result in results.values()]) + prior_draws
    points = np.array([one.share * one.games for one in results.values()]) + prior_draws / 2
    free = np.array([name not in fixed for name in names])
    priors = priors or {}
    given = {name: prior.value for name, prior in priors.items()} | dict(fixed)
    middle = np.mean([given[name] for name in names if name in given])
    strengths = np.array([given.get(name, middle) for name in names]) / ELO_PER_LOGIT
    sigmas = np.array([priors[name].error if name in priors else np.inf for name in names])
    prior_means, precisions = strengths[free], (ELO_PER_LOGIT / sigmas[free]) ** 2

    for _step in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        gradient = sides[:, free].T @ (points - games * expected)
        gradient += precisions * (prior_means - strengths[free])
        hessian = sides[:, free].T * (games * expected * (1 - expected)) @ sides[:, free]
        hessian += np.diag(precisions)
        step = np.linalg.solve(hessian, gradient)
        longest = np.abs(step).max()
        strengths[free] += step * min(1, MAX_STEP / max(longest, 1e-12))
        if longest < 1e-6:
            break

    errors = np.zeros(len(names))
    errors[free] = np.sqrt(np.diag(np.linalg.inv(hessian)))
    return {
        name: Rating(float(strength * ELO_PER_LOGIT), float(error * ELO_PER_LOGIT))
        for name, strength, error in zip(names, strengths, errors, strict=True)
    }
