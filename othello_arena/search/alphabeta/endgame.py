"""The last empty cells of Othello, where counting is faster than any model's advice.

Every function answers one question: is the final score above `alpha`? It returns a bound that
proves the answer, so the score is at least that if it is above `alpha`, and at most that if not.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.othello_features import stable_discs
from othello_arena.games.connect import ConnectRules
from othello_arena.games.othello import OthelloRules, flips, neighbours
from othello_arena.games.rules import CELLS, PASS, Rules, empty_count, final_score, legal
from othello_arena.jit.bitboard import (
    EMPTY,
    Bitboard,
    bit,
    clear_lsb,
    hash_pair,
    lsb,
    popcount,
    u64,
)
from othello_arena.jit.compiler import dispatched, implements, inline, recursive
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.search.alphabeta.transposition import INFINITY, TranspositionTable, probe, store
from othello_arena.search.move_list import ranked, take_next

ENDGAME_EMPTIES = 11
"""From here on the search leaves the game to this module."""
PARITY_EMPTIES = 5
"""From here on sorting the moves costs more than it saves."""
TABLE_EMPTIES = 7
NO_CUTOFF = INFINITY
WORST = -CELLS - 2

CORNERS = u64(0x8100000000000081)
QUADRANTS = np.array([0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32], np.uint64)
QUADRANT_OF = QUADRANTS[[cell // 32 * 2 + cell % 8 // 4 for cell in range(CELLS)]]


class Endgame(NamedTuple):
    """One thread's own. The table is small enough to stay in the core's cache."""

    rules: Rules
    table: TranspositionTable
    nodes: NDArray[np.int64]


@dispatched
def endgame_cutoff(rules: Rules, endgame: Endgame, me: Bitboard, opp: Bitboard, alpha: int) -> int:
    """The answer if the game's own shortcuts give it quickly, or else NO_CUTOFF."""
    raise NotImplementedError


@implements(endgame_cutoff, ConnectRules)
def _no_shortcut(
    rules: ConnectRules, endgame: Endgame, me: Bitboard, opp: Bitboard, alpha: int
) -> int:
    return NO_CUTOFF


@implements(endgame_cutoff, OthelloRules)
def _count_out(
    rules: OthelloRules, endgame: Endgame, me: Bitboard, opp: Bitboard, alpha: int
) -> int:
    empty = rules.cells & ~(me | opp)
    if popcount(empty) > ENDGAME_EMPTIES:
        ceiling = _stability_bound(rules, me, opp, alpha)
        return ceiling if ceiling <= alpha else NO_CUTOFF
    odd = EMPTY
    for quadrant in range(4):
        odd |= QUADRANTS[quadrant] if popcount(empty & QUADRANTS[quadrant]) & 1 else EMPTY
    return _fastest_first(reference(endgame), me, opp, legal(rules, me, opp), odd, alpha)


@inline
def _stability_bound(rules: Rules, me: Bitboard, opp: Bitboard, alpha: int) -> int:
    """The most that `me` can score given the opponent's stable discs, if it may matter."""
    cells = popcount(rules.cells)
    if alpha < max(cells - 2 * popcount(opp), 2 * empty_count(rules, me, opp) - 4):
        return cells + 2
    return cells - 2 * popcount(stable_discs(rules, opp, me | opp))


@recursive
def _fastest_first(
    endgame: Endgame, me: Bitboard, opp: Bitboard, cells: Bitboard, odd: Bitboard, alpha: int
) -> int:
    """Tries first the moves that leave the fewest replies, since their proofs are smallest.

    `cells` holds the legal moves, and `odd` the quadrants with an odd number of empty cells.
    """
    rules = endgame.rules
    empties = empty_count(rules, me, opp)
    if empties <= PARITY_EMPTIES:
        return _by_parity(endgame, me, opp, odd, alpha)
    endgame.nodes[0] += 1
    if cells == EMPTY:
        replies = legal(rules, opp, me)
        if replies == EMPTY:
            return final_score(rules, me, opp)
        return -_fastest_first(endgame, opp, me, replies, odd, -alpha - 1)
    ceiling = _stability_bound(rules, me, opp, alpha)
    if ceiling <= alpha:
        return ceiling

    key, tt_move = EMPTY, PASS
    if empties >= TABLE_EMPTIES:
        key = hash_pair(me, opp)
        known = probe(endgame.table, key)
        if known.lower > alpha:
            return known.lower
        if known.upper <= alpha:
            return known.upper
        tt_move = known.move

    moves = stack_buffer(ENDGAME_EMPTIES, np.int64)
    flipped, replies_to = stack_buffer(CELLS, np.uint64), stack_buffer(CELLS, np.uint64)
    length = 0
    while cells:
        move = lsb(cells)
        flipped[move] = flips(me, opp, move)
        new_me, new_opp = opp ^ flipped[move], me ^ flipped[move] ^ bit(move)
        replies = replies_to[move] = legal(rules, new_me, new_opp)
        priority = -4 * (popcount(replies) + popcount(replies & CORNERS))
        priority -= popcount(neighbours(new_opp) & ~(new_me | new_opp))
        priority += 2 * popcount(odd & bit(move)) + 3 * popcount(CORNERS & bit(move))
        moves[length] = ranked(move, 1000 if move == tt_move else priority)
        length += 1
        cells = clear_lsb(cells)

    best, move = WORST, PASS
    for taken in range(length):
        move = take_next(moves, taken, length)
        new_me, new_opp = opp ^ flipped[move], me ^ flipped[move] ^ bit(move)
        new_odd = odd ^ QUADRANT_OF[move]
        score = -_fastest_first(endgame, new_me, new_opp, replies_to[move], new_odd, -alpha - 1)
        best = max(best, score)
        if best > alpha:
            break
    if empties >= TABLE_EMPTIES:
        store(endgame.table, key, empties, alpha, alpha + 1, best, move)
    return best


@recursive
def _by_parity(endgame: Endgame, me: Bitboard, opp: Bitboard, odd: Bitboard, alpha: int) -> int:
    """Tries first the moves in odd quadrants, where `me` may well have the last word.

    With so few cells left, flipping for all at once is quicker than asking which are legal.
    """
    rules = endgame.rules
    endgame.nodes[0] += 1
    empty = rules.cells & ~(me | opp)
    empties, length = popcount(empty), 0
    moves, flipped = stack_buffer(PARITY_EMPTIES, np.int64), stack_buffer(PARITY_EMPTIES, np.uint64)
    for _ in range(empties):
        move = lsb(empty & odd if empty & odd else empty)
        empty ^= bit(move)
        moves[length], flipped[length] = move, flips(me, opp, move)
        length += flipped[length] != EMPTY
    if length == 0:
        if legal(rules, opp, me) == EMPTY:
            return final_score(rules, me, opp)
        return -_by_parity(endgame, opp, me, odd, -alpha - 1)

    best = WORST
    for taken in range(length):
        move = moves[taken]
        new_me, new_opp = opp ^ flipped[taken], me ^ flipped[taken] ^ bit(move)
        if empties == 3:
            endgame.nodes[0] += 1
            score = -_last_two(rules, new_me, new_opp)
        else:
            score = -_by_parity(endgame, new_me, new_opp, odd ^ QUADRANT_OF[u64(move)], -alpha - 1)
        if score > alpha:
            return score
        best = max(best, score)
    return best


@inline
def _last_two(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """The exact score. Working out both orders is cheaper than mispredicting a cutoff."""
    empty = rules.cells & ~(me | opp)
    a, b = lsb(empty), lsb(clear_lsb(empty))
    sign = 1
    flips_a, flips_b = flips(me, opp, a), flips(me, opp, b)
    if flips_a | flips_b == EMPTY:
        flips_a, flips_b = flips(opp, me, a), flips(opp, me, b)
        if flips_a | flips_b == EMPTY:
            return final_score(rules, me, opp)
        me, opp, sign = opp, me, -1
    a_first = -_last_one(opp ^ flips_a, me ^ flips_a ^ bit(a), b)
    b_first = -_last_one(opp ^ flips_b, me ^ flips_b ^ bit(b), a)
    return sign * max(a_first if flips_a else WORST, b_first if flips_b else WORST)


@inline
def _last_one(me: Bitboard, opp: Bitboard, cell: int) -> int:
    lead = popcount(me) - popcount(opp)
    won, lost = popcount(flips(me, opp, cell)), popcount(flips(opp, me, cell))
    if_i_pass = lead - 2 * lost - 1 if lost or lead < 0 else lead + 1
    return lead + 2 * won + 1 if won else if_i_pass
