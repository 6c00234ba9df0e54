"""Connect's rules. Cell = column * 8 + row, from the bottom left.

Each column has a byte to itself. Its unused top bits keep a line from running into the next one.
"""

from typing import NamedTuple

from othello_arena.games import rules as generic
from othello_arena.jit.bitboard import NONE, Bits, bit, count, reverse_bytes, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.simd import Lanes, four, spread, union

COLUMN = 8


class ConnectRules(NamedTuple):
    cells: Bits
    bottom: Bits
    run: int
    """The discs in a row that win: three or four."""


@inline
def _steps() -> Lanes:
    return four(1, COLUMN, COLUMN + 1, COLUMN - 1)


@inline
def playable(rules: ConnectRules, occupied: Bits) -> Bits:
    """Adding one to a column's stack carries into its first empty cell."""
    return (occupied + rules.bottom) & rules.cells


@inline
def completing(rules: ConnectRules, discs: Bits) -> Bits:
    """The cells, taken or not, where one more of these discs would complete a line."""
    step, here = _steps(), spread(discs)
    one_before, one_after = here << step, here >> step
    two_before, two_after = one_before & (one_before << step), one_after & (one_after >> step)
    if rules.run == 3:
        ends = two_before | two_after | (one_before & one_after)
    else:
        ends = two_before & ((two_before << step) | one_after)
        ends |= two_after & ((two_after >> step) | one_before)
    return u64(union(ends)) & rules.cells


@inline
def threats(rules: ConnectRules, me: Bits, opp: Bits) -> Bits:
    """The empty cells where `me` would win, playable yet or not."""
    return completing(rules, me) & ~(me | opp)


@inline
def lined_up(rules: ConnectRules, discs: Bits) -> Bits:
    """The discs that are part of a winning line."""
    return completing(rules, discs) & discs


@implements(generic.legal, ConnectRules)
def _legal(rules: ConnectRules, me: Bits, opp: Bits) -> Bits:
    return NONE if lined_up(rules, opp) else playable(rules, me | opp)


@implements(generic.play, ConnectRules)
def _play(rules: ConnectRules, me: Bits, opp: Bits, cell: int) -> tuple[Bits, Bits]:
    return opp, me | bit(cell)


@implements(generic.can_pass, ConnectRules)
def _can_pass(rules: ConnectRules, me: Bits, opp: Bits) -> bool:
    return False


@implements(generic.final_score, ConnectRules)
def _final_score(rules: ConnectRules, me: Bits, opp: Bits) -> int:
    """Pascal Pons' score: one for a win with the last disc, and one more for each disc spared."""
    return -(generic.empty_count(rules, me, opp) // 2 + 1) if lined_up(rules, opp) else 0


@implements(generic.symmetry_count, ConnectRules)
def _symmetry_count(rules: ConnectRules) -> int:
    return 2


@implements(generic.transform, ConnectRules)
def _transform(rules: ConnectRules, board: Bits, symmetry: int) -> Bits:
    return reverse_bytes(board) >> (64 - COLUMN * count(rules.bottom)) if symmetry else board
