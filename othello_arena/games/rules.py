"""The rules as kernels see them: what each family of games must provide.

A position is two boards: `me`, the discs of the side to move, and `opp`, the other side's. A move
is the number of the cell where the disc lands.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from othello_arena.jit.bitboard import Bitboard, popcount
from othello_arena.jit.compiler import dispatched, inline

CELLS = 64
PASS = CELLS

type Boards = NDArray[np.uint64]
"""A batch of positions: one row of `me` and `opp` for each."""

type Moves = NDArray[np.int64]


class Rules(Protocol):
    """A NamedTuple of a family's masks. Its class selects the functions below."""

    @property
    def cells(self) -> Bitboard:
        """The cells that are on the board."""


@dispatched
def legal(rules: Rules, me: Bitboard, opp: Bitboard) -> Bitboard:
    """Where `me` may play: nowhere if it must pass or the game is over."""
    raise NotImplementedError


@dispatched
def play(rules: Rules, me: Bitboard, opp: Bitboard, cell: int) -> tuple[Bitboard, Bitboard]:
    """The position after a legal move, from the other side's point of view."""
    raise NotImplementedError


@dispatched
def can_pass(rules: Rules, me: Bitboard, opp: Bitboard) -> bool:
    """Whether the game goes on, given that `me` has no move."""
    raise NotImplementedError


@dispatched
def final_score(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """The score of a finished game for `me`: above zero is a win."""
    raise NotImplementedError


@dispatched
def symmetry_count(rules: Rules) -> int:
    raise NotImplementedError


@dispatched
def transform(rules: Rules, board: Bitboard, symmetry: int) -> Bitboard:
    """The board turned or mirrored. Symmetry 0 leaves it as it is."""
    raise NotImplementedError


@inline
def empty_count(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    return popcount(rules.cells & ~(me | opp))


@inline
def canonical(rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[Bitboard, Bitboard]:
    """The one form that a position shares with all of its mirror images."""
    least_me, least_opp = me, opp
    for symmetry in range(1, symmetry_count(rules)):
        new_me, new_opp = transform(rules, me, symmetry), transform(rules, opp, symmetry)
        if new_me < least_me or (new_me == least_me and new_opp < least_opp):
            least_me, least_opp = new_me, new_opp
    return least_me, least_opp
