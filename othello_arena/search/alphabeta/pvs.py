"""Principal variation search over any kernel model's score, for every game."""

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, PASS, can_pass, empty_count, final_score, legal, play
from othello_arena.jit.bitboard import (
    EMPTY,
    Bitboard,
    bit,
    clear_lsb,
    hash_pair,
    i64,
    lsb,
    popcount,
    u64,
)
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline, kernel, recursive, spliced
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import CLAIM_SLOTS, SearchContext
from othello_arena.search.alphabeta.endgame import CORNERS, NO_CUTOFF, endgame_cutoff
from othello_arena.search.alphabeta.probcut import (
    EXACT_DEPTH_OFFSET,
    effective_depth,
    margin,
    probe_depth,
)
from othello_arena.search.alphabeta.score import (
    final_at_most,
    position_score,
    strip_win_bonus,
    terminal_score,
)
from othello_arena.search.alphabeta.transposition import (
    INFINITY,
    TTEntry,
    prefetch_entry,
    probe,
    store,
)
from othello_arena.search.move_list import MoveList, ranked, take_next

# Each is the least workload at which its trick pays.
TT_MIN_DEPTH = 3
PROBCUT_MIN_DEPTH = 2
ETC_MIN_DEPTH = 5
ABDADA_MIN_DEPTH = 4

SORT_WINDOW = 8 * POINT
"""Moves this far below the bound need no exact place in the order."""


@kernel
def static_score(context: SearchContext, me: Bitboard, opp: Bitboard) -> int:
    context.nodes[0] += 1
    return position_score(context.model, context.rules, me, opp)


@recursive
def negamax(
    context: SearchContext, me: Bitboard, opp: Bitboard, depth: int, alpha: int, beta: int
) -> int:
    """The score `depth` plies ahead, or a bound on it outside the window. A pass is free.

    Once the search is stopped, the result means nothing and nothing more is stored.
    """
    if depth == 0:
        return static_score(context, me, opp)
    rules, null_window = context.rules, beta == alpha + 1
    empties = empty_count(rules, me, opp)
    if depth >= empties and null_window:
        final = endgame_cutoff(rules, context.endgame, me, opp, final_at_most(alpha))
        if final != NO_CUTOFF:
            return terminal_score(final)
    cells = legal(rules, me, opp)
    if cells == EMPTY:
        if can_pass(rules, me, opp):
            return -negamax(context, opp, me, depth, -beta, -alpha)
        return terminal_score(final_score(rules, me, opp))
    if depth == 1:
        return _last_ply(context, me, opp, cells, beta)

    key, work = hash_pair(me, opp), effective_depth(depth, empties)
    known = probe(context.table, key) if depth >= TT_MIN_DEPTH else TTEntry(0, 0, 0, PASS)
    score = _tt_cutoff(known, depth, alpha, beta)
    if score == NO_CUTOFF and null_window and work >= ETC_MIN_DEPTH:
        score = _etc_cutoff(context, me, opp, cells, depth, beta)
    may_prune = context.selective and null_window and depth < empties + EXACT_DEPTH_OFFSET
    if score == NO_CUTOFF and may_prune and work >= PROBCUT_MIN_DEPTH:
        score = _probcut(context, me, opp, depth, empties, alpha)
    if score != NO_CUTOFF:
        return score

    moves = stack_buffer(CELLS, np.int64)
    total, listed, taken = popcount(cells), 0, 0
    if known.move != PASS and cells & bit(known.move):  # it may spare us sorting the others
        moves[0], listed, cells = ranked(known.move, 0), 1, cells ^ bit(known.move)
    sharing, put_off = len(context.in_progress) > 0 and work >= ABDADA_MIN_DEPTH, EMPTY
    best, best_move = -INFINITY, PASS
    while taken < total and best < beta:
        if taken == listed:
            listed = order_moves(context, me, opp, cells, depth, alpha, moves, listed)
        move = take_next(moves, taken, listed)
        new_me, new_opp = play(rules, me, opp, move)
        claim = hash_pair(new_me, new_opp) if sharing and taken else EMPTY
        if claim and not put_off & bit(move) and not _claim(context, claim):
            # Another thread is on this move. By the time we return to it, the table will know.
            moves[taken], put_off = ranked(move, -4 * INFINITY), put_off | bit(move)
            continue
        score = search_child(context, new_me, new_opp, depth, max(alpha, best), beta, taken > 0)
        if claim:
            context.in_progress[claim & u64(CLAIM_SLOTS - 1)] = EMPTY
        if is_raised(context.stop):
            return 0
        if score > best:
            best, best_move = score, move
        if sharing and best < beta:
            score = _tt_cutoff(probe(context.table, key), depth, alpha, beta)
            if score != NO_CUTOFF:
                return score
        taken += 1
    if depth >= TT_MIN_DEPTH:
        store(context.table, key, depth, alpha, beta, best, best_move)
    return best


@spliced
def search_child(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
    doubtful: bool,
) -> int:
    """The score of the move that led here. A null window refutes a doubtful one cheaply."""
    ceiling = alpha + 1 if doubtful else beta
    score = -negamax(context, me, opp, depth - 1, -ceiling, -alpha)
    if ceiling <= score < beta:
        score = -negamax(context, me, opp, depth - 1, -beta, -alpha)
    return score


@spliced
def order_moves(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    cells: Bitboard,
    depth: int,
    alpha: int,
    moves: MoveList,
    listed: int,
) -> int:
    """Appends the moves, ranked by a shallow search and by how few replies they leave."""
    empties = empty_count(context.rules, me, opp)
    glance = max((effective_depth(depth, empties) - 6) // 3, 0) if cells & (cells - u64(1)) else 0
    reply_cost = 3 * POINT if depth >= empties else POINT // 3 if depth > 2 else 0
    hopeless = max(strip_win_bonus(alpha) - SORT_WINDOW, -INFINITY) if alpha > -INFINITY else alpha
    while cells:
        move = lsb(cells)
        new_me, new_opp = play(context.rules, me, opp, move)
        if depth > TT_MIN_DEPTH:
            prefetch_entry(context.table, hash_pair(new_me, new_opp))
        score = -negamax(context, new_me, new_opp, glance, -i64(INFINITY), -hopeless)
        replies = legal(context.rules, new_me, new_opp)
        moves[listed] = ranked(
            move, score - reply_cost * (popcount(replies) + popcount(replies & CORNERS))
        )
        listed += 1
        cells = clear_lsb(cells)
    return listed


@spliced
def _probcut(
    context: SearchContext, me: Bitboard, opp: Bitboard, depth: int, empties: int, alpha: int
) -> int:
    """Skips a deep search whose side of the null window a shallow one already makes likely."""
    below, above, shallow = alpha, alpha + 1, probe_depth(depth, empties)
    if depth >= empties:  # the game can only end on an even score
        final = final_at_most(alpha) & -2
        below, above = terminal_score(final), terminal_score(final + 2)
    bound = (strip_win_bonus(below) + strip_win_bonus(above)) // 2
    lead = static_score(context, me, opp) - bound
    gap = margin(context.probcut, depth, shallow, empties)
    sure = abs(lead) > margin(context.probcut, depth, 0, empties) * (2 if shallow else 1)
    if not sure and shallow and 2 * abs(lead) > gap:  # any closer, and the probe seldom succeeds
        probe = bound + gap if lead > 0 else bound - gap
        sure = (negamax(context, me, opp, shallow, probe, probe + 1) > probe) == (lead > 0)
    return NO_CUTOFF if not sure else above if lead > 0 else below


@inline
def _last_ply(
    context: SearchContext, me: Bitboard, opp: Bitboard, cells: Bitboard, beta: int
) -> int:
    best = -INFINITY
    while cells and best < beta:
        new_me, new_opp = play(context.rules, me, opp, lsb(cells))
        best = max(best, -static_score(context, new_me, new_opp))
        cells = clear_lsb(cells)
    return best


@inline
def _tt_cutoff(known: TTEntry, depth: int, alpha: int, beta: int) -> int:
    if known.depth >= depth and (known.lower >= beta or known.lower == known.upper):
        return known.lower
    return known.upper if known.depth >= depth and known.upper <= alpha else NO_CUTOFF


@inline
def _etc_cutoff(
    context: SearchContext, me: Bitboard, opp: Bitboard, cells: Bitboard, depth: int, beta: int
) -> int:
    """A cutoff by a move whose position the table already knows."""
    keys, length = stack_buffer(CELLS, np.uint64), 0
    while cells:
        new_me, new_opp = play(context.rules, me, opp, lsb(cells))
        keys[length] = hash_pair(new_me, new_opp)
        prefetch_entry(context.table, keys[length])
        length += 1
        cells = clear_lsb(cells)
    for child in range(length):
        known = probe(context.table, keys[child])
        if known.depth >= depth - 1 and -known.upper >= beta:
            return -known.upper
    return NO_CUTOFF


@inline
def _claim(context: SearchContext, key: Bitboard) -> bool:
    slot = key & u64(CLAIM_SLOTS - 1)
    free: bool = context.in_progress[slot] != key
    context.in_progress[slot] = key
    return free
