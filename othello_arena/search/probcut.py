"""Multi-ProbCut's statistics: how well a shallow search foretells a deep one in Othello.

A search asked to go past the end of the game takes the extra depth as a call for more confidence.
So deepening moves smoothly from a selective look at the ending to a proof.
"""

import numpy as np

from othello_arena.jit.compiler import inline
from othello_arena.models.model import POINT

CONFIDENCE = np.array([1.0, 1.0, 1.6, 2.4])
"""Standard deviations: before the end is in sight, and then by the depth past it."""
PROOF = len(CONFIDENCE) - 1
"""The depth past the end from which nothing is pruned."""
ENDING_DISCOUNT = 9
"""Searching to the end costs about as much as stopping this many plies short of it."""


@inline
def workload(depth: int, empties: int) -> int:
    """The depth of a midgame search that takes about as long."""
    return depth if depth < empties else empties - ENDING_DISCOUNT


@inline
def probe_depth(depth: int, empties: int) -> int:
    """About half as deep, and ending on the same side's move, which keeps it unbiased."""
    reach = min(depth, empties)
    return (workload(depth, empties) - (reach & 1)) // 4 * 2 + (reach & 1)


@inline
def margin(depth: int, shallow: int, empties: int) -> int:
    """How far a `shallow` score must be past a bound to trust that the deep one is too."""
    reach = min(depth, empties)
    if depth >= empties:
        deviation = 3.6 + 0.1 * empties - 0.27 * shallow
    else:
        lateness = 1.45 - 0.016 * empties
        deviation = lateness * (1.7 + 0.12 * (reach - shallow) + 2.2 / (shallow + 1.5))
    return int(CONFIDENCE[max(depth - empties + 1, 0)] * max(deviation, 1.0) * POINT)
