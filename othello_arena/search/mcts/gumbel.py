"""Gumbel search: a root rule that improves on the policy even with very few playouts.

Adding Gumbel noise to the logits and taking the top few samples moves without replacement.
Sequential halving shares the playouts among them in rounds, dropping the worse half after each.
Unlike the paper, Q is scaled by a constant and not by the visit count, and nodes below the root
select by PUCT.

See Danihelka and others, "Policy improvement by planning with Gumbel" (2022).
"""

import math
from functools import cache
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from othello_arena.jit.compiler import inline

MAX_CONSIDERED_ACTIONS = 8
Q_SCALE = 10.0
"""The paper's sigma(q) is Q_SCALE * q here, for q from -1 to 1."""
MIN_PRIOR = 1e-30


@inline
def improved_logit(prior: Any, value: Any) -> Any:
    """Return log P(a) + sigma(Q(a)), for a kernel's scalars or for whole arrays."""
    return np.log(prior + MIN_PRIOR) + Q_SCALE * value


@cache
def sequential_halving_schedule(playouts: int) -> NDArray[np.int32]:
    """Return [considered actions - 1, playout]: the visit count of the child to be visited."""
    return np.array(
        [_visit_sequence(actions, playouts) for actions in range(1, MAX_CONSIDERED_ACTIONS + 1)],
        np.int32,
    )


def _visit_sequence(actions: int, playouts: int) -> list[int]:
    rounds, visits = max(math.ceil(math.log2(actions)), 1), count()
    sequence: list[int] = []
    while len(sequence) < playouts:
        for visit in islice(visits, max(playouts // (rounds * actions), 1)):
            sequence += [visit] * actions
        actions = max(actions // 2, min(actions, 2))
    return sequence[:playouts]
