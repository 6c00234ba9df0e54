"""An evaluation cache: static scores by hash, since most nodes are evaluated more than once.

An entry is one word, so no thread reads half of one: the key's top 40 bits, then the score's 24.
"""

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import Model
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import EMPTY, Bitboard, hash_pair, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.search.alphabeta.score import position_score

type EvalCache = NDArray[np.uint64]
"""Its length is a power of two, or zero for no caching."""

SCORE_MASK = u64(0xFFFFFF)


@inline
def cached_score(cache: EvalCache, model: Model, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Return `position_score`, from the cache if it is there."""
    key = slot = EMPTY
    if len(cache):
        key = hash_pair(me, opp)
        slot = key & u64(len(cache) - 1)
        entry = cache[slot]
        if entry ^ key <= SCORE_MASK:
            return i64(entry) << 40 >> 40
    score = position_score(model, rules, me, opp)
    if len(cache):
        cache[slot] = key & ~SCORE_MASK | u64(score) & SCORE_MASK
    return score
