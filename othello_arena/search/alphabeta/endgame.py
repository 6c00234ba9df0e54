"""The Othello endgame search: fail-soft null-window search that needs no evaluator.

It has stability cutoffs, fastest-first ordering, quadrant parity, and special code for the last
two cells. Scores here are final disc differences for `me`, not the scale of `score.py`. A result
above `alpha` is a lower bound, and any other is an upper bound.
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
from othello_arena.search.move_list import pack_move, pick_next

ENDGAME_EMPTIES = 11
"""With at most this many empty cells, the main search hands a node to this module."""
PARITY_EMPTIES = 5
"""With at most this many, sorting the moves costs more than it saves."""
TT_MIN_EMPTIES = 7
NO_CUTOFF = INFINITY
NO_SCORE = -CELLS - 2
"""Below any final score."""

CORNERS = u64(0x8100000000000081)
QUADRANTS = np.array([0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32], np.uint64)
QUADRANT_OF = QUADRANTS[[cell // 32 * 2 + cell % 8 // 4 for cell in range(CELLS)]]


class EndgameContext(NamedTuple):
    """One thread's state. Its table is small enough to stay in the core's cache."""

    rules: Rules
    table: TranspositionTable
    nodes: NDArray[np.int64]


@dispatched
def endgame_cutoff(
    rules: Rules, endgame: EndgameContext, me: Bitboard, opp: Bitboard, alpha: int
) -> int:
    """Return a bound on the final score that decides (alpha, alpha + 1), or else NO_CUTOFF."""
    raise NotImplementedError


@implements(endgame_cutoff, ConnectRules)
def _connect_cutoff(
    rules: ConnectRules, endgame: EndgameContext, me: Bitboard, opp: Bitboard, alpha: int
) -> int:
    return NO_CUTOFF


@implements(endgame_cutoff, OthelloRules)
def _othello_cutoff(
    rules: OthelloRules, endgame: EndgameContext, me: Bitboard, opp: Bitboard, alpha: int
) -> int:
    empty = rules.cells & ~(me | opp)
    if popcount(empty) > ENDGAME_EMPTIES:
        upper_bound = _stability_bound(rules, me, opp, alpha)
        return upper_bound if upper_bound <= alpha else NO_CUTOFF
    parity = EMPTY
    for quadrant in range(4):
        parity |= QUADRANTS[quadrant] if popcount(empty & QUADRANTS[quadrant]) & 1 else EMPTY
    return _fastest_first(reference(endgame), me, opp, legal(rules, me, opp), parity, alpha)


@inline
def _stability_bound(rules: Rules, me: Bitboard, opp: Bitboard, alpha: int) -> int:
    """Return the upper bound cells - 2 * the opponent's stable discs.

    Where that is unlikely to reach `alpha`, it skips the count and returns more than any score.
    """
    cells = popcount(rules.cells)
    if alpha < max(cells - 2 * popcount(opp), 2 * empty_count(rules, me, opp) - 4):
        return cells + 2
    return cells - 2 * popcount(stable_discs(rules, opp, me | opp))


@recursive
def _fastest_first(
    endgame: EndgameContext,
    me: Bitboard,
    opp: Bitboard,
    candidates: Bitboard,
    parity: Bitboard,
    alpha: int,
) -> int:
    """Fastest-first search: try first the moves that leave the opponent the least mobility.

    `candidates` holds the legal moves, and `parity` the quadrants with an odd number of empty
    cells. Potential mobility, parity and corners adjust the order.
    """
    rules = endgame.rules
    empties = empty_count(rules, me, opp)
    if empties <= PARITY_EMPTIES:
        return _parity_search(endgame, me, opp, parity, alpha)
    endgame.nodes[0] += 1
    if candidates == EMPTY:
        replies = legal(rules, opp, me)
        if replies == EMPTY:
            return final_score(rules, me, opp)
        return -_fastest_first(endgame, opp, me, replies, parity, -alpha - 1)
    upper_bound = _stability_bound(rules, me, opp, alpha)
    if upper_bound <= alpha:
        return upper_bound

    key, tt_move = EMPTY, PASS
    if empties >= TT_MIN_EMPTIES:
        key = hash_pair(me, opp)
        entry = probe(endgame.table, key)
        if entry.lower > alpha:
            return entry.lower
        if entry.upper <= alpha:
            return entry.upper
        tt_move = entry.move

    moves = stack_buffer(ENDGAME_EMPTIES, np.int64)
    flipped, replies_to = stack_buffer(CELLS, np.uint64), stack_buffer(CELLS, np.uint64)
    length = 0
    while candidates:
        move = lsb(candidates)
        flipped[move] = flips(me, opp, move)
        new_me, new_opp = opp ^ flipped[move], me ^ flipped[move] ^ bit(move)
        replies = replies_to[move] = legal(rules, new_me, new_opp)
        priority = -4 * (popcount(replies) + popcount(replies & CORNERS))
        priority -= popcount(neighbours(new_opp) & ~(new_me | new_opp))
        priority += 2 * popcount(parity & bit(move)) + 3 * popcount(CORNERS & bit(move))
        moves[length] = pack_move(move, 1000 if move == tt_move else priority)
        length += 1
        candidates = clear_lsb(candidates)

    best, move = NO_SCORE, PASS
    for index in range(length):
        move = pick_next(moves, index, length)
        new_me, new_opp = opp ^ flipped[move], me ^ flipped[move] ^ bit(move)
        new_parity = parity ^ QUADRANT_OF[move]
        score = -_fastest_first(endgame, new_me, new_opp, replies_to[move], new_parity, -alpha - 1)
        best = max(best, score)
        if best > alpha:
            break
    if empties >= TT_MIN_EMPTIES:
        store(endgame.table, key, empties, alpha, alpha + 1, best, move)
    return best


@recursive
def _parity_search(
    endgame: EndgameContext, me: Bitboard, opp: Bitboard, parity: Bitboard, alpha: int
) -> int:
    """Try first the moves in odd quadrants, where `me` is likely to get the last move.

    With so few cells left, computing the flips of each is quicker than generating moves.
    """
    rules = endgame.rules
    endgame.nodes[0] += 1
    empty = rules.cells & ~(me | opp)
    empties, length = popcount(empty), 0
    moves, flipped = stack_buffer(PARITY_EMPTIES, np.int64), stack_buffer(PARITY_EMPTIES, np.uint64)
    for _ in range(empties):
        move = lsb(empty & parity if empty & parity else empty)
        empty ^= bit(move)
        moves[length], flipped[length] = move, flips(me, opp, move)
        length += flipped[length] != EMPTY
    if length == 0:
        if legal(rules, opp, me) == EMPTY:
            return final_score(rules, me, opp)
        return -_parity_search(endgame, opp, me, parity, -alpha - 1)

    best = NO_SCORE
    for index in range(length):
        move = moves[index]
        new_me, new_opp = opp ^ flipped[index], me ^ flipped[index] ^ bit(move)
        if empties == 3:
            endgame.nodes[0] += 1
            score = -_last_two(rules, new_me, new_opp)
        else:
            score = -_parity_search(
                endgame, new_me, new_opp, parity ^ QUADRANT_OF[u64(move)], -alpha - 1
            )
        if score > alpha:
            return score
        best = max(best, score)
    return best


@inline
def _last_two(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Solve two empty cells exactly. Trying both orders beats mispredicting a cutoff."""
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
    return sign * max(a_first if flips_a else NO_SCORE, b_first if flips_b else NO_SCORE)


@inline
def _last_one(me: Bitboard, opp: Bitboard, cell: int) -> int:
    """Solve the last empty cell exactly."""
    lead = popcount(me) - popcount(opp)
    my_flips, their_flips = popcount(flips(me, opp, cell)), popcount(flips(opp, me, cell))
    if_i_pass = lead - 2 * their_flips - 1 if their_flips or lead < 0 else lead + 1
    return lead + 2 * my_flips + 1 if my_flips else if_i_pass
