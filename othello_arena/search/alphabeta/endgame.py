"""The Othello endgame search: fail-soft null-window search that needs no evaluator.

It has stability cutoffs and fastest-first ordering, and leaves the end to `last_cells.py`. Scores
here are final disc differences for `me`, not the scale of `score.py`. A result above `alpha` is a
lower bound, and any other is an upper bound.
"""

import numpy as np

from othello_arena.evaluation.othello_features import stable_discs
from othello_arena.games.connect import ConnectRules
from othello_arena.games.othello import OthelloRules, flips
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
from othello_arena.search.alphabeta.last_cells import (
    LAST_CELLS,
    NO_SCORE,
    QUADRANT_OF,
    EndgameContext,
    odd_quadrants,
    parity_search,
)
from othello_arena.search.alphabeta.transposition import INFINITY, probe, store
from othello_arena.search.move_list import pack_move, pick_next

ENDGAME_EMPTIES = 11
"""With at most this many empty cells, the main search hands a node to this module."""
NO_CUTOFF = INFINITY
CORNERS = u64(0x8100000000000081)
UNSTABLE_DISCS = 6
"""Fewer than this plus the number of empty cells are seldom unstable among one side's discs."""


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
    parity = odd_quadrants(empty)
    return _fastest_first(reference(endgame), me, opp, legal(rules, me, opp), parity, alpha)


@inline
def _stability_bound(rules: Rules, me: Bitboard, opp: Bitboard, alpha: int) -> int:
    """Return the upper bound cells - 2 * the opponent's stable discs.

    Where that is unlikely to reach `alpha`, it skips the count and returns more than any score.
    """
    cells = popcount(rules.cells)
    if alpha < cells - 2 * (popcount(opp) - empty_count(rules, me, opp) - UNSTABLE_DISCS):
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
    cells. Parity and corners adjust the order.
    """
    rules = endgame.rules
    empties = empty_count(rules, me, opp)
    upper_bound = _stability_bound(rules, me, opp, alpha)
    if upper_bound <= alpha:
        return upper_bound
    if empties <= LAST_CELLS:
        return parity_search(endgame, me, opp, candidates, parity, alpha)
    endgame.nodes[0] += 1
    if candidates == EMPTY:
        replies = legal(rules, opp, me)
        if replies == EMPTY:
            return final_score(rules, me, opp)
        return -_fastest_first(endgame, opp, me, replies, parity, -alpha - 1)
    key = hash_pair(me, opp)
    entry = probe(endgame.table, key)
    if entry.lower > alpha:
        return entry.lower
    if entry.upper <= alpha:
        return entry.upper

    moves = stack_buffer(ENDGAME_EMPTIES, np.int64)
    flipped, replies_to = stack_buffer(CELLS, np.uint64), stack_buffer(CELLS, np.uint64)
    length = 0
    while candidates:
        move = lsb(candidates)
        flipped[move] = flips(me, opp, move)
        new_me, new_opp = opp ^ flipped[move], me ^ flipped[move] ^ bit(move)
        replies = replies_to[move] = legal(rules, new_me, new_opp)
        priority = 5 * popcount(parity & bit(move)) + 7 * popcount(CORNERS & bit(move))
        priority -= 16 * popcount(replies) + 11 * popcount(replies & CORNERS)
        moves[length] = pack_move(move, 1000 if move == entry.move else priority)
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
    store(endgame.table, key, empties, alpha, alpha + 1, best, move, 0)
    return best
