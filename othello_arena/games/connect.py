"""Connect on bitboards. Cell = column * 8 + row, from the bottom left.

Each column has a byte to itself. Its unused top bits keep a line from running into the next one.
"""

from typing import NamedTuple

from othello_arena.games import rules as generic
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, popcount, reverse_bytes, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.simd import Lanes, broadcast, reduce_or, vec4

COLUMN = 8


class ConnectRules(NamedTuple):
    cells: Bitboard
    bottom: Bitboard
    run: int
    """The discs in a row that win: three or four."""


@inline
def _steps() -> Lanes:
    return vec4(1, COLUMN, COLUMN + 1, COLUMN - 1)


@inline
def playable(rules: ConnectRules, occupied: Bitboard) -> Bitboard:
    """Return each column's lowest empty cell: adding one to its stack carries into that cell."""
    return (occupied + rules.bottom) & rules.cells


@inline
def completing_cells(rules: ConnectRules, discs: Bitboard) -> Bitboard:
    """Return the cells, occupied or not, where one more of these discs would complete a line."""
    step, here = _steps(), broadcast(discs)
    one_before, one_after = here << step, here >> step
    two_before, two_after = one_before & (one_before << step), one_after & (one_after >> step)
    if rules.run == 3:
        ends = two_before | two_after | (one_before & one_after)
    else:
        ends = two_before & ((two_before << step) | one_after)
        ends |= two_after & ((two_after >> step) | one_before)
    return u64(reduce_or(ends)) & rules.cells


@inline
def threats(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> Bitboard:
    """Return the empty cells where `me` would win, playable yet or not."""
    return completing_cells(rules, me) & ~(me | opp)


@inline
def connected(rules: ConnectRules, discs: Bitboard) -> Bitboard:
    """Return the discs that are part of a winning line."""
    return completing_cells(rules, discs) & discs


@implements(generic.legal, ConnectRules)
def _legal(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> Bitboard:
    return EMPTY if connected(rules, opp) else playable(rules, me | opp)


@implements(generic.play, ConnectRules)
def _play(rules: ConnectRules, me: Bitboard, opp: Bitboard, cell: int) -> tuple[Bitboard, Bitboard]:
    return opp, me | bit(cell)


@implements(generic.can_pass, ConnectRules)
def _can_pass(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> bool:
    return False


@implements(generic.final_score, ConnectRules)
def _final_score(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> int:
    """Pascal Pons' score: one for a win with the last disc, and one more for each disc spared."""
    return -(generic.empty_count(rules, me, opp) // 2 + 1) if connected(rules, opp) else 0


@implements(generic.symmetry_count, ConnectRules)
def _symmetry_count(rules: ConnectRules) -> int:
    return 2


@implements(generic.transform, ConnectRules)
def _transform(rules: ConnectRules, board: Bitboard, symmetry: int) -> Bitboard:
    return reverse_bytes(board) >> (64 - COLUMN * popcount(rules.bottom)) if symmetry else board
