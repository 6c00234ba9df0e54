"""Multi-ProbCut's statistics: how well a shallow search foretells a deep one in Othello.

A search asked to go past the end of the game takes the extra depth as a call for more confidence.
So deepening moves smoothly from a selective look at the ending to a proof.
"""

import numpy as np

from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.jit.compiler import inline

SELECTIVITY_SIGMAS = np.array([1.0, 0.8, 1.25, 1.9])
"""Standard deviations: before the end is in sight, and then by the depth past it."""
EXACT_DEPTH_OFFSET = len(SELECTIVITY_SIGMAS) - 1
"""The depth past the end from which nothing is pruned."""
ENDING_DISCOUNT = 9
"""Searching to the end costs about as much as stopping this many plies short of it."""


@inline
def effective_depth(depth: int, empties: int) -> int:
    """The depth of a midgame search that takes about as long."""
    return depth if depth < empties else empties - ENDING_DISCOUNT


@inline
def probe_depth(depth: int, empties: int) -> int:
    """About half as deep, and ending on the same side's move, which keeps it unbiased."""
    reach = min(depth, empties)
    return (effective_depth(depth, empties) - (reach & 1)) // 4 * 2 + (reach & 1)


@inline
def margin(params: ProbCutParams, depth: int, shallow: int, empties: int) -> int:
    """How far a `shallow` score must be past a bound to trust that the deep one is too.

    The deviations, in discs, are fitted by eye to the bundled model's scores at pairs of depths.
    """
    reach = min(depth, empties)
    if depth >= empties:
        deviation = params.endgame_base - params.endgame_per_ply * min(shallow, 10)
    else:
        lateness = 1 + params.lateness * min(max(36 - empties, 0), 20)
        deviation = lateness * (
            params.base + params.per_ply * (reach - shallow) + params.shallow / (shallow + 1.5)
        )
    return int(SELECTIVITY_SIGMAS[max(depth - empties + 1, 0)] * deviation * POINT)
