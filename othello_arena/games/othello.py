"""Othello on bitboards. Cell = row * 8 + column; a small board is the middle of the large one."""

from typing import NamedTuple

import numpy as np

from othello_arena.games import rules as generic
from othello_arena.jit.bitboard import (
    EMPTY,
    FULL,
    ONE,
    Bitboard,
    bit,
    popcount,
    reverse_bits,
    reverse_bytes,
    u64,
)
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.simd import (
    HAS_VECTOR_LEADING_ZEROS,
    Lanes,
    broadcast,
    leading_zeros,
    load,
    reduce_or,
    vec4,
    where,
    where_greater,
)

SIDE = 8
INNER_COLUMNS = u64(0x7E7E7E7E7E7E7E7E)
NOT_LEFT = u64(0xFEFEFEFEFEFEFEFE)
NOT_RIGHT = u64(0x7F7F7F7F7F7F7F7F)
TOP_BIT = u64(1 << 63)


class OthelloRules(NamedTuple):
    cells: Bitboard


def _ray(cell: int, down: int, right: int) -> int:
    steps = ((cell // SIDE + down * n, cell % SIDE + right * n) for n in range(1, SIDE))
    return sum(1 << (r * SIDE + c) for r, c in steps if 0 <= r < SIDE and 0 <= c < SIDE)


# For each cell, the four rays toward higher cells and then the four toward lower ones.
RAYS = np.array(
    [
        _ray(cell, sign * down, sign * right)
        for cell in range(generic.CELLS)
        for sign in (1, -1)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    ],
    np.uint64,
)


@implements(generic.legal, OthelloRules)
def _legal(rules: OthelloRules, me: Bitboard, opp: Bitboard) -> Bitboard:
    """Parallel-prefix fill from my discs over runs of the opponent's, one lane for each line."""
    step = vec4(1, 8, 9, 7)
    double_step = step + step
    # A run that touches a side edge cannot be flanked across it, so nothing wraps around.
    runs = broadcast(opp) & vec4(INNER_COLUMNS, FULL, INNER_COLUMNS, INNER_COLUMNS)
    up, down = runs & (broadcast(me) << step), runs & (broadcast(me) >> step)
    up |= runs & (up << step)
    down |= runs & (down >> step)
    pairs_up = runs & (runs << step)
    pairs_down = pairs_up >> step
    for _ in range(2):  # two more discs at a time, up to the longest run of six
        up |= pairs_up & (up << double_step)
        down |= pairs_down & (down >> double_step)
    return u64(reduce_or((up << step) | (down >> step))) & rules.cells & ~(me | opp)


@inline
def flips(me: Bitboard, opp: Bitboard, cell: int) -> Bitboard:
    """Return the discs that a move flips, with one lane for each ray.

    A ray's discs flip if its first cell that is not the opponent's is mine. Toward higher cells a
    borrow finds that cell. Toward lower ones the quickest way depends on the processor.
    """
    mine, not_theirs = broadcast(me), broadcast(opp) ^ broadcast(FULL)
    ray = load(RAYS, cell * 8, 4)
    stops = ray & not_theirs
    run = ray & (stops ^ (stops - broadcast(ONE)))  # up to and including the nearest stop
    up = where(run & mine, run & broadcast(opp))

    ray = load(RAYS, cell * 8 + 4, 4)
    if HAS_VECTOR_LEADING_ZEROS:
        return u64(reduce_or(up | flips_down_by_count(ray, mine, not_theirs)))
    return u64(reduce_or(up | flips_down_by_fill(ray, mine, not_theirs)))


@inline
def flips_down_by_count(ray: Lanes, mine: Lanes, not_theirs: Lanes) -> Lanes:
    """Find each ray's nearest stop by counting leading zeros."""
    nearest = broadcast(TOP_BIT) >> leading_zeros((ray & not_theirs) | broadcast(ONE))
    return where(nearest & ray & mine, ray & (broadcast(EMPTY) - nearest - nearest))


@inline
def flips_down_by_fill(ray: Lanes, mine: Lanes, not_theirs: Lanes) -> Lanes:
    """Fill each ray from my nearest disc onward. The rest flips, unless it has an empty cell."""
    step = vec4(1, 8, 9, 7)
    beyond = anchors = ray & mine
    for _ in range(3):
        beyond |= beyond >> step
        step += step
    # The nearer of two cells is the higher bit, so comparing the sets compares their nearest.
    return where_greater(anchors, (ray & not_theirs) ^ anchors, ray & (beyond ^ broadcast(FULL)))


@implements(generic.play, OthelloRules)
def _play(rules: OthelloRules, me: Bitboard, opp: Bitboard, cell: int) -> tuple[Bitboard, Bitboard]:
    flipped = flips(me, opp, cell)
    return opp ^ flipped, me | flipped | bit(cell)


@implements(generic.can_pass, OthelloRules)
def _can_pass(rules: OthelloRules, me: Bitboard, opp: Bitboard) -> bool:
    return generic.legal(rules, opp, me) != EMPTY


@implements(generic.final_score, OthelloRules)
def _final_score(rules: OthelloRules, me: Bitboard, opp: Bitboard) -> int:
    """The disc difference, with the empty cells going to the winner."""
    lead, empty = popcount(me) - popcount(opp), popcount(rules.cells ^ me ^ opp)
    return lead + empty if lead > 0 else lead - empty if lead < 0 else 0


@implements(generic.symmetry_count, OthelloRules)
def _symmetry_count(rules: OthelloRules) -> int:
    return 8


@implements(generic.transform, OthelloRules)
def _transform(rules: OthelloRules, board: Bitboard, symmetry: int) -> Bitboard:
    if symmetry & 4:  # transposing swaps the off-diagonal blocks of size 4, then 2, then 1
        board = _delta_swap(board, u64(0x00000000F0F0F0F0), 28)
        board = _delta_swap(board, u64(0x0000CCCC0000CCCC), 14)
        board = _delta_swap(board, u64(0x00AA00AA00AA00AA), 7)
    if symmetry & 2:
        board = reverse_bits(board)
    return reverse_bytes(board) if symmetry & 1 else board


@inline
def _delta_swap(board: Bitboard, mask: Bitboard, distance: int) -> Bitboard:
    differing = (board ^ (board >> distance)) & mask
    return board ^ differing ^ (differing << distance)


@inline
def neighbours(cells: Bitboard) -> Bitboard:
    """Return the cells and all that touch them."""
    sideways = cells | ((cells << 1) & NOT_LEFT) | ((cells >> 1) & NOT_RIGHT)
    return sideways | (sideways << SIDE) | (sideways >> SIDE)
