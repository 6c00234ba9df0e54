"""The rules as kernels see them: what each family of games must provide.

A position is two bitboards: `me`, the discs of the side to move, and `opp`, the other side's. A
move is the number of the cell where the disc lands.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from othello_arena.jit.bitboard import Bitboard, popcount
from othello_arena.jit.compiler import dispatched, inline

CELLS = 64
PASS = CELLS

type Boards = NDArray[np.uint64]
"""A batch of positions, [positions, 2]: `me` and `opp`."""

type Moves = NDArray[np.int64]


class Rules(Protocol):
    """A NamedTuple of a family's masks. Its class selects the functions below."""

    @property
    def cells(self) -> Bitboard:
        """The cells that are on the board."""


@dispatched
def legal(rules: Rules, me: Bitboard, opp: Bitboard) -> Bitboard:
    """Generate the moves of `me`: none if it must pass or the game is over."""
    raise NotImplementedError


@dispatched
def play(rules: Rules, me: Bitboard, opp: Bitboard, cell: int) -> tuple[Bitboard, Bitboard]:
    """Make a legal move. Return `me` and `opp` for the other side, which moves next."""
    raise NotImplementedError


@dispatched
def can_pass(rules: Rules, me: Bitboard, opp: Bitboard) -> bool:
    """Whether the game goes on, given that `me` has no move."""
    raise NotImplementedError


@dispatched
def final_score(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Score a finished game for `me`: above zero is a win."""
    raise NotImplementedError


@dispatched
def symmetry_count(rules: Rules) -> int:
    raise NotImplementedError


@dispatched
def transform(rules: Rules, board: Bitboard, symmetry: int) -> Bitboard:
    """Rotate or reflect a bitboard. Symmetry 0 is the identity."""
    raise NotImplementedError


@inline
def empty_count(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    return popcount(rules.cells & ~(me | opp))


@inline
def canonical(rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[Bitboard, Bitboard]:
    """Return the least (me, opp) among a position's symmetric images."""
    least_me, least_opp = me, opp
    for symmetry in range(1, symmetry_count(rules)):
        new_me, new_opp = transform(rules, me, symmetry), transform(rules, opp, symmetry)
        if new_me < least_me or (new_me == least_me and new_opp < least_opp):
            least_me, least_opp = new_me, new_opp
    return least_me, least_opp
