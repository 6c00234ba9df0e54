"""Moves with priorities, sorted only as far as a search gets before its cutoff."""

from typing import Any

from othello_arena.jit.compiler import inline

type MoveList = Any
"""A stack buffer of `ranked` moves."""

MOVE_BITS = 8
MOVE_MASK = (1 << MOVE_BITS) - 1


@inline
def ranked(move: int, priority: int) -> int:
    return priority << MOVE_BITS | move


@inline
def take_next(moves: MoveList, taken: int, length: int) -> int:
    """The most promising move not yet taken."""
    best: int = moves[taken]
    for later in range(taken + 1, length):  # carries the best along with no branch to mispredict
        other = moves[later]
        moves[later] = min(best, other)
        best = max(best, other)
    moves[taken] = best
    return best & MOVE_MASK
