"""Move lists with lazy selection sort: a node sorts only as far as it gets before a cutoff."""

from typing import Any

from othello_arena.jit.compiler import inline

type MoveList = Any
"""A stack buffer of `pack_move` words."""

MOVE_BITS = 8
MOVE_MASK = (1 << MOVE_BITS) - 1


@inline
def pack_move(move: int, priority: int) -> int:
    """Pack as `priority << 8 | move`, so that comparing words compares priorities."""
    return priority << MOVE_BITS | move


@inline
def pick_next(moves: MoveList, index: int, length: int) -> int:
    """Bring the best of `moves[index:length]` to `index`, and return its cell."""
    best: int = moves[index]
    for later in range(index + 1, length):  # branchless, so there is nothing to mispredict
        other = moves[later]
        moves[later] = min(best, other)
        best = max(best, other)
    moves[index] = best
    return best & MOVE_MASK
