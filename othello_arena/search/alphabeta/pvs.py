"""Fail-soft principal variation search (PVS), for every game and every evaluator.

A null-window node tries a transposition cutoff, an enhanced transposition cutoff (ETC) and
ProbCut before it searches any move. Threads divide the work by simplified ABDADA: a move that
another thread is searching is deferred to the end of the list, unless it is the first.

An enhanced search adds an evaluation cache. If it is also selective, it adds futility pruning and
late-move reductions (LMR), but never in a search to the end of the game.

See Marsland and Campbell, "Parallel search of strongly ordered game trees" (1982), and Weill,
"The ABDADA distributed minimax-search algorithm" (1996).
"""

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, PASS, can_pass, empty_count, final_score, legal, play
from othello_arena.jit.bitboard import (
    EMPTY,
    U64,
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
from othello_arena.search.alphabeta.context import ABDADA_SLOTS, SearchContext, is_past
from othello_arena.search.alphabeta.endgame import CORNERS, NO_CUTOFF, endgame_cutoff
from othello_arena.search.alphabeta.eval_cache import cached_score
from othello_arena.search.alphabeta.probcut import (
    EXACT_DEPTH_OFFSET,
    FUTILITY_SIGMAS,
    confidence,
    effective_depth,
    margin,
    mean,
    probe_depth,
)
from othello_arena.search.alphabeta.score import (
    final_at_most,
    strip_win_bonus,
    terminal_score,
)
from othello_arena.search.alphabeta.table_cutoffs import etc_cutoff, tt_cutoff
from othello_arena.search.alphabeta.transposition import (
    INFINITY,
    TTEntry,
    prefetch_entry,
    probe,
    store,
)
from othello_arena.search.move_list import MoveList, pack_move, pick_next

# The least depth at which each technique saves more than it costs. SORT is ordering by a search.
TT_MIN_DEPTH, ENHANCED_TT_MIN_DEPTH = 3, 2
SORT_MIN_DEPTH, ENHANCED_SORT_MIN_DEPTH = 9, 12
LMR_MIN_DEPTH, DOUBLE_LMR_MIN_DEPTH = 3, 6
PROBCUT_MIN_DEPTH = 2
ETC_MIN_DEPTH = 5
ABDADA_MIN_DEPTH = 4
CLOCK_MIN_DEPTH = 3

SORT_MARGIN = 8 * POINT
"""Move ordering needs no exact score for a move this far below alpha."""


@kernel
def static_score(context: SearchContext, me: Bitboard, opp: Bitboard) -> int:
    """Evaluate a leaf for the side to move, and count it as a node."""
    context.nodes[0] += 1
    return cached_score(context.eval_cache, context.model, context.rules, me, opp)


@recursive
def negamax(
    context: SearchContext, me: Bitboard, opp: Bitboard, depth: int, alpha: int, beta: int
) -> int:
    """Return the score for `me` at `depth` plies, or a bound if it is outside (alpha, beta).

    A pass costs no depth. Once `context.stop` is raised the result is void, and nothing is stored.
    """
    if depth == 0:
        return static_score(context, me, opp)
    rules, null_window = context.rules, beta == alpha + 1
    empties = empty_count(rules, me, opp)
    if depth >= empties and null_window:
        final = endgame_cutoff(rules, context.endgame, me, opp, final_at_most(alpha))
        if final != NO_CUTOFF:
            return terminal_score(final)
    candidates = legal(rules, me, opp)
    if candidates == EMPTY:
        if can_pass(rules, me, opp):
            return -negamax(context, opp, me, depth, -beta, -alpha)
        return terminal_score(final_score(rules, me, opp))
    may_prune = context.selective and null_window and depth < empties + EXACT_DEPTH_OFFSET
    may_reduce = may_prune and context.enhanced and depth < empties
    if depth == 1:
        score = _futility_cutoff(context, me, opp, empties, alpha) if may_reduce else NO_CUTOFF
        return score if score != NO_CUTOFF else _frontier_node(context, me, opp, candidates, beta)

    key, cost_depth = hash_pair(me, opp), effective_depth(depth, empties)
    entry = probe(context.table, key) if _uses_table(context, depth) else TTEntry(0, 0, 0, PASS)
    score = tt_cutoff(entry, depth, alpha, beta)
    if score == NO_CUTOFF and null_window and cost_depth >= ETC_MIN_DEPTH:
        score = etc_cutoff(context, me, opp, candidates, depth, beta)
    if score == NO_CUTOFF and may_prune and cost_depth >= PROBCUT_MIN_DEPTH:
        score = _probcut(context, me, opp, depth, empties, alpha)
    if score != NO_CUTOFF:
        return score
    if cost_depth >= CLOCK_MIN_DEPTH and is_past(context.deadlines.hard):
        context.stop[0] = 1

    moves = stack_buffer(CELLS, np.int64)
    total, listed, index = popcount(candidates), 0, 0
    if entry.move != PASS and candidates & bit(entry.move):  # a cutoff by it saves sorting
        moves[0], listed, candidates = pack_move(entry.move, 0), 1, candidates ^ bit(entry.move)
    abdada, deferred = len(context.in_progress) > 0 and cost_depth >= ABDADA_MIN_DEPTH, EMPTY
    best, best_move = -INFINITY, PASS
    while index < total and best < beta:
        if index == listed:
            listed = order_moves(context, me, opp, candidates, depth, alpha, moves, listed)
        move = pick_next(moves, index, listed)
        new_me, new_opp = play(rules, me, opp, move)
        child_key = hash_pair(new_me, new_opp) if abdada and index else EMPTY
        if child_key and not deferred & bit(move) and not _try_claim(context, child_key):
            # Another thread is searching this move. When we return to it, the table has its result.
            moves[index], deferred = pack_move(move, -4 * INFINITY), deferred | bit(move)
            continue
        score, reduction = INFINITY, _reduction(depth, index) if may_reduce else 0
        if reduction:
            score = -negamax(context, new_me, new_opp, depth - 1 - reduction, -beta, -alpha)
        if score > alpha:
            score = search_child(context, new_me, new_opp, depth, max(alpha, best), beta, index > 0)
        if child_key:
            context.in_progress[child_key & u64(ABDADA_SLOTS - 1)] = EMPTY
        if is_raised(context.stop):
            return 0
        if score > best:
            best, best_move = score, move
        if abdada and best < beta:
            # Another thread may have finished this node meanwhile.
            score = tt_cutoff(probe(context.table, key), depth, alpha, beta)
            if score != NO_CUTOFF:
                return score
        index += 1
    if _uses_table(context, depth):
        store(context.table, key, depth, alpha, beta, best, best_move, context.generation)
    return best


@spliced
def search_child(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
    scout: bool,
) -> int:
    """Score a move for the parent, whose depth and window these are. `me` moves in the child.

    A `scout` search uses a null window, and is repeated with the full one if it fails high.
    """
    first_beta = alpha + 1 if scout else beta
    score = -negamax(context, me, opp, depth - 1, -first_beta, -alpha)
    if first_beta <= score < beta:
        score = -negamax(context, me, opp, depth - 1, -beta, -alpha)
    return score


@spliced
def order_moves(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    candidates: Bitboard,
    depth: int,
    alpha: int,
    moves: MoveList,
    listed: int,
) -> int:
    """Append `candidates` to `moves` with their priorities, and return the list's new length.

    priority = a shallow search's score - weight * the opponent's mobility, corners counting twice
    """
    empties = empty_count(context.rules, me, opp)
    least = ENHANCED_SORT_MIN_DEPTH if context.enhanced and depth < empties else SORT_MIN_DEPTH
    sort_depth = max((effective_depth(depth, empties) - least) // 3 + 1, 0)
    sort_depth = sort_depth if clear_lsb(candidates) else 0
    mobility_weight = 3 * POINT if depth >= empties else POINT // 3 if depth > 2 else 0
    floor = max(strip_win_bonus(alpha) - SORT_MARGIN, -INFINITY) if alpha > -INFINITY else alpha
    while candidates:
        move = lsb(candidates)
        new_me, new_opp = play(context.rules, me, opp, move)
        if _uses_table(context, depth - 1):
            prefetch_entry(context.table, hash_pair(new_me, new_opp))
        score = -negamax(context, new_me, new_opp, sort_depth, -i64(INFINITY), -floor)
        replies = legal(context.rules, new_me, new_opp)
        moves[listed] = pack_move(
            move, score - mobility_weight * (popcount(replies) + popcount(replies & CORNERS))
        )
        listed += 1
        candidates = clear_lsb(candidates)
    return listed


@spliced
def _probcut(
    context: SearchContext, me: Bitboard, opp: Bitboard, depth: int, empties: int, alpha: int
) -> int:
    """ProbCut: return a bound if a shallow score predicts that the deep search fails high or low.

    The static evaluation alone cuts when it is far enough out. Otherwise it picks the one side
    that a shallow null-window search tests. Returns NO_CUTOFF if neither is convincing.
    """
    below, above, shallow = alpha, alpha + 1, probe_depth(depth, empties)
    if depth >= empties:  # the game can only end on an even score
        final = final_at_most(alpha) & -2
        below, above = terminal_score(final), terminal_score(final + 2)
    bound = (strip_win_bonus(below) + strip_win_bonus(above)) // 2
    params, sigmas = context.probcut, confidence(depth, empties, context.enhanced)
    lead = static_score(context, me, opp) + mean(params, depth, i64(0), empties) - bound
    probe_margin = margin(params, depth, shallow, empties, sigmas)
    cutoff = abs(lead) > margin(params, depth, i64(0), empties, sigmas) * (2 if shallow else 1)
    # With a static score any closer to the bound, the probe seldom succeeds.
    if not cutoff and shallow and 2 * abs(lead) > probe_margin:
        threshold = bound - mean(params, depth, shallow, empties)
        threshold += probe_margin if lead > 0 else -probe_margin
        fails_high = negamax(context, me, opp, shallow, threshold, threshold + 1) > threshold
        cutoff = fails_high == (lead > 0)
    return NO_CUTOFF if not cutoff else above if lead > 0 else below


@inline
def _futility_cutoff(
    context: SearchContext, me: Bitboard, opp: Bitboard, empties: int, alpha: int
) -> int:
    """Return a bound at depth 1 if the static score is far from the window, else NO_CUTOFF."""
    lead = static_score(context, me, opp) + mean(context.probcut, 1, 0, empties)
    lead -= strip_win_bonus(alpha)
    if abs(lead) <= margin(context.probcut, 1, 0, empties, FUTILITY_SIGMAS):
        return NO_CUTOFF
    return alpha + (lead > 0)


@inline
def _reduction(depth: int, index: int) -> int:
    """Return the plies to cut from a late move's first search: an even number, to keep parity."""
    if index >= 4 and depth >= DOUBLE_LMR_MIN_DEPTH:
        return 4
    return 2 if index >= 2 and depth >= LMR_MIN_DEPTH else 0


@inline
def _uses_table(context: SearchContext, depth: int) -> bool:
    return depth >= (ENHANCED_TT_MIN_DEPTH if context.enhanced else TT_MIN_DEPTH)


@inline
def _frontier_node(
    context: SearchContext, me: Bitboard, opp: Bitboard, candidates: Bitboard, beta: int
) -> int:
    """Search a node at depth 1, with no move ordering and no table."""
    best = -INFINITY
    while candidates and best < beta:
        new_me, new_opp = play(context.rules, me, opp, lsb(candidates))
        best = max(best, -static_score(context, new_me, new_opp))
        candidates = clear_lsb(candidates)
    return best


@inline
def _try_claim(context: SearchContext, key: U64) -> bool:
    """Mark a node as being searched. Return False if it already was."""
    slot = key & u64(ABDADA_SLOTS - 1)
    free: bool = context.in_progress[slot] != key
    context.in_progress[slot] = key
    return free
