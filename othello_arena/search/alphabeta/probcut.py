"""Multi-ProbCut's probe depths and margins. The cutoff itself is in `pvs.py`.

A deep score is modelled as the shallow one plus Gaussian noise, so a node is cut when its shallow
score is t * sigma outside the window. Unlike the paper's regression, the slope is always 1 and
the intercept 0. The evaluator's `ProbCutParams` give sigma.

Depth beyond the number of empty cells raises t, until at EXACT_DEPTH_OFFSET nothing is cut.

See Buro, "Experiments with Multi-ProbCut and a new high-quality evaluation function for Othello"
(1997).
"""

import numpy as np

from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.jit.compiler import inline

SELECTIVITY_SIGMAS = np.array([1.0, 0.8, 1.25, 1.9])
"""The threshold t: in the midgame, and then for 0, 1 and 2 plies past the end."""
EXACT_DEPTH_OFFSET = len(SELECTIVITY_SIGMAS) - 1
"""The depth past the end from which the search is exact."""
ENDGAME_DEPTH_DISCOUNT = 9
"""Searching to the end costs about as much as stopping this many plies short of it."""


@inline
def effective_depth(depth: int, empties: int) -> int:
    """Return the depth of a midgame search that takes about as long as this one."""
    return depth if depth < empties else empties - ENDGAME_DEPTH_DISCOUNT


@inline
def probe_depth(depth: int, empties: int) -> int:
    """Return about half the effective depth, with the same parity to avoid the odd-even effect."""
    plies = min(depth, empties)
    return (effective_depth(depth, empties) - (plies & 1)) // 4 * 2 + (plies & 1)


@inline
def margin(params: ProbCutParams, depth: int, shallow: int, empties: int) -> int:
    """Return t * sigma on the search's scale, for a probe of depth `shallow`."""
    plies = min(depth, empties)
    if depth >= empties:
        sigma = params.endgame_base - params.endgame_per_ply * min(shallow, 10)
    else:
        lateness = 1 + params.lateness * min(max(36 - empties, 0), 20)
        unscaled = params.base + params.per_ply * (plies - shallow)
        sigma = lateness * (unscaled + params.shallow / (shallow + 1.5))
    return int(SELECTIVITY_SIGMAS[max(depth - empties + 1, 0)] * sigma * POINT)
