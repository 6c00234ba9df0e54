"""Gumbel search: a rule for the root that improves on the policy even with very few playouts.

Adding Gumbel noise to the logits and taking the top few draws moves from the policy without
replacement. They share the playouts in rounds, and after each round the worse half drops out.
It is from Danihelka and others, "Policy improvement by planning with Gumbel" (2022).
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
"""How many logits a whole point of value is worth."""
MIN_PRIOR = 1e-30


@inline
def improved_logit(prior: Any, value: Any) -> Any:
    """A move's logit once its value is known. It serves kernels and whole arrays alike."""
    return np.log(prior + MIN_PRIOR) + Q_SCALE * value


@cache
def sequential_halving_schedule(playouts: int) -> NDArray[np.int32]:
    """By the number of rivals less one, and playout: the visits of a move that is due the next."""
    return np.array(
        [_quotas(rivals, playouts) for rivals in range(1, MAX_CONSIDERED_ACTIONS + 1)], np.int32
    )


def _quotas(rivals: int, playouts: int) -> list[int]:
    rounds, visits = max(math.ceil(math.log2(rivals)), 1), count()
    quotas: list[int] = []
    while len(quotas) < playouts:
        for quota in islice(visits, max(playouts // (rounds * rivals), 1)):
            quotas += [quota] * rivals
        rivals = max(rivals // 2, min(rivals, 2))
    return quotas[:playouts]
