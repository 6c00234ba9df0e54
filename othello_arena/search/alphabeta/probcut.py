"""Multi-ProbCut's probe depths and margins. The cutoff itself is in `pvs.py`.

A deep score is modelled as the shallow one plus Gaussian noise, so a node is cut when its shallow
score plus the mean is t * sigma outside the window. The evaluator's `ProbCutParams` give the mean
and sigma. Unlike the paper's regression, the slope is always 1.

Depth beyond the number of empty cells raises t, until at EXACT_DEPTH_OFFSET nothing is cut.

See Buro, "Experiments with Multi-ProbCut and a new high-quality evaluation function for Othello"
(1997).
"""

import numpy as np

from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.jit.compiler import inline

SELECTIVITY_SIGMAS = np.array([1.0, 0.8, 1.25, 1.9])
"""The threshold t: in the midgame, and then for 0, 1 and 2 plies past the end."""
ENHANCED_SIGMAS, FUTILITY_SIGMAS = 0.85, 1.5
"""An enhanced search's t in the midgame, and at depth 1."""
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
def confidence(depth: int, empties: int, enhanced: bool) -> float:
    """Return t, for a search that is not exact."""
    if enhanced and depth < empties:
        return ENHANCED_SIGMAS
    return float(SELECTIVITY_SIGMAS[max(depth - empties + 1, 0)])


@inline
def mean(params: ProbCutParams, depth: int, shallow: int, empties: int) -> int:
    """Return how far the deep score is above one of depth `shallow`, on the search's scale."""
    scale = phase_scale(params, empties)
    deep_bias = params.endgame_mean if depth >= empties else scale * params.odd_ply * (depth & 1)
    shallow_bias = params.odd_ply * (shallow & 1) if shallow else params.static_bias
    return int((deep_bias - scale * shallow_bias) * POINT)


@inline
def phase_scale(params: ProbCutParams, empties: int) -> float:
    """Scores change more from one depth to the next as the game goes on."""
    late, early = min(max(36 - empties, 0), 20), min(max(empties - 36, 0), 16)
    return 1 + params.lateness * late - params.earliness * early


@inline
def margin(params: ProbCutParams, depth: int, shallow: int, empties: int, sigmas: float) -> int:
    """Return t * sigma on the search's scale, for a probe of depth `shallow`."""
    plies = min(depth, empties)
    if depth >= empties:
        sigma = params.endgame_base - params.endgame_per_ply * min(shallow, 10)
    else:
        unscaled = params.base + params.per_ply * (plies - shallow)
        sigma = phase_scale(params, empties) * (unscaled + params.shallow / (shallow + 1.5))
    return max(int(sigmas * sigma * POINT), 0)
