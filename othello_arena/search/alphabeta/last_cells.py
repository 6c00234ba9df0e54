"""Othello's last five empty cells, where sorting the moves costs more than it saves.

Moves in a quadrant with an odd number of empty cells come first, since `me` is likely to get the
last move there; `parity` holds those quadrants. Scores and windows are as in `endgame.py`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.othello import RAYS, SIDE, flips
from othello_arena.games.rules import CELLS, Rules, empty_count, final_score, legal
from othello_arena.jit.bitboard import (
    EMPTY,
    Bitboard,
    bit,
    clear_lsb,
    i64,
    lsb,
    popcount,
    select,
    u64,
)
from othello_arena.jit.compiler import inline, recursive
from othello_arena.search.alphabeta.transposition import TranspositionTable

LAST_CELLS = 5
NO_SCORE = -CELLS - 2
"""Below any final score."""

QUADRANTS = np.array([0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32], np.uint64)
QUADRANT_OF = QUADRANTS[[cell // 32 * 2 + cell % 8 // 4 for cell in range(CELLS)]]

LINES = np.bitwise_or.reduce(RAYS.reshape(CELLS, 2, 4), axis=1)
"""[cell, 4]: the other cells of its row, its column and its two diagonals."""
FIRST_COLUMN = u64(0x0101010101010101)
COLUMN_TO_ROW = u64(0x0102040810204080)


def _flip_count(place: int, mine: int) -> int:
    below, above = mine % (1 << place), mine >> place + 1
    down = place - below.bit_length() if below else 0
    return down + ((above & -above).bit_length() - 1 if above else 0)


FLIP_COUNTS = np.array(
    [[_flip_count(place, mine) for mine in range(256)] for place in range(SIDE)], np.uint8
)
"""[place of the move, my discs]: how many discs it flips in a line that is otherwise full."""


class EndgameContext(NamedTuple):
    """One thread's state. Its table is small enough to stay in the core's cache."""

    rules: Rules
    table: TranspositionTable
    nodes: NDArray[np.int64]


@inline
def odd_quadrants(empty: Bitboard) -> Bitboard:
    parity = EMPTY
    for quadrant in range(4):
        parity |= QUADRANTS[quadrant] if popcount(empty & QUADRANTS[quadrant]) & 1 else EMPTY
    return parity


@inline
def _odd_first(cells: Bitboard, parity: Bitboard) -> int:
    return lsb(select(cells & parity != EMPTY, cells & parity, cells))


@recursive
def parity_search(
    endgame: EndgameContext,
    me: Bitboard,
    opp: Bitboard,
    candidates: Bitboard,
    parity: Bitboard,
    alpha: int,
) -> int:
    """Search at most LAST_CELLS empty cells. `candidates` holds the legal moves."""
    rules = endgame.rules
    endgame.nodes[0] += 1
    if candidates == EMPTY:
        replies = legal(rules, opp, me)
        if replies == EMPTY:
            return final_score(rules, me, opp)
        return -parity_search(endgame, opp, me, replies, parity, -alpha - 1)
    best, empties = NO_SCORE, empty_count(rules, me, opp)
    while candidates and best <= alpha:
        move = _odd_first(candidates, parity)
        flipped, new_parity = flips(me, opp, move), parity ^ QUADRANT_OF[u64(move)]
        new_me, new_opp = opp ^ flipped, me ^ flipped ^ bit(move)
        if empties == 4:
            score = _last_three(endgame, new_me, new_opp, new_parity, -alpha - 1)
        else:
            replies = legal(rules, new_me, new_opp)
            score = parity_search(endgame, new_me, new_opp, replies, new_parity, -alpha - 1)
        best, candidates = max(best, -score), candidates ^ bit(move)
    return best


@recursive
def _last_three(
    endgame: EndgameContext, me: Bitboard, opp: Bitboard, parity: Bitboard, alpha: int
) -> int:
    """With three cells left, computing the flips of each is quicker than generating moves."""
    rules, best = endgame.rules, NO_SCORE
    endgame.nodes[0] += 1
    untried = empty = rules.cells & ~(me | opp)
    while untried and best <= alpha:
        move = _odd_first(untried, parity)
        untried ^= bit(move)
        flipped = flips(me, opp, move)
        if flipped:
            endgame.nodes[0] += 1
            new_me, new_opp = opp ^ flipped, me ^ flipped ^ bit(move)
            best = max(best, -_last_two(rules, new_me, new_opp, empty ^ bit(move)))
    if best != NO_SCORE:
        return best
    if legal(rules, opp, me) == EMPTY:
        return final_score(rules, me, opp)
    return -_last_three(endgame, opp, me, parity, -alpha - 1)


@inline
def _last_two(rules: Rules, me: Bitboard, opp: Bitboard, empty: Bitboard) -> int:
    """Solve two empty cells exactly. Trying both orders beats mispredicting a cutoff."""
    a, b = lsb(empty), lsb(clear_lsb(empty))
    sign = 1
    flips_a, flips_b = flips(me, opp, a), flips(me, opp, b)
    if flips_a | flips_b == EMPTY:
        flips_a, flips_b = flips(opp, me, a), flips(opp, me, b)
        if flips_a | flips_b == EMPTY:
            return final_score(rules, me, opp)
        opp, sign = me, -1
    a_first = select(flips_a != EMPTY, -_last_one(rules, opp ^ flips_a, b), NO_SCORE)
    b_first = select(flips_b != EMPTY, -_last_one(rules, opp ^ flips_b, a), NO_SCORE)
    return sign * max(a_first, b_first)


@inline
def _last_one(rules: Rules, me: Bitboard, cell: int) -> int:
    """Solve the last empty cell exactly. Every other cell that is not mine is the opponent's."""
    lead = 2 * popcount(me) - popcount(rules.cells) + 1
    my_flips = _last_flips(me, u64(cell))
    if my_flips:
        return lead + 2 * my_flips + 1
    their_flips = _last_flips(rules.cells ^ me ^ bit(cell), u64(cell))
    return select((their_flips > 0) | (lead < 0), lead - 2 * their_flips - 1, lead + 1)


@inline
def _last_flips(me: Bitboard, cell: int) -> int:
    """Count the last move's flips by table. A multiplication gathers a line into the top byte."""
    row, column, top = cell >> u64(3), cell & u64(7), u64(56)
    count = i64(FLIP_COUNTS[column, me >> (cell & top) & u64(255)])
    count += FLIP_COUNTS[row, (me >> column & FIRST_COLUMN) * COLUMN_TO_ROW >> top]
    count += FLIP_COUNTS[column, (me & LINES[cell, 2]) * FIRST_COLUMN >> top]
    count += FLIP_COUNTS[column, (me & LINES[cell, 3]) * FIRST_COLUMN >> top]
    return i64(count)
