"""Fail-soft principal variation search (PVS), for every game and every evaluator.

A null-window node tries a transposition cutoff, an enhanced transposition cutoff (ETC) and
ProbCut before it searches any move. Threads divide the work by simplified ABDADA: a move that
another thread is searching is deferred to the end of the list, unless it is the first.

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
from othello_arena.search.alphabeta.context import ABDADA_SLOTS, SearchContext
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
from othello_arena.search.move_list import MoveList, pack_move, pick_next

# The least depth at which each technique saves more than it costs.
TT_MIN_DEPTH = 3
PROBCUT_MIN_DEPTH = 2
ETC_MIN_DEPTH = 5
ABDADA_MIN_DEPTH = 4

SORT_MARGIN = 8 * POINT
"""Move ordering needs no exact score for a move this far below alpha."""


@kernel
def static_score(context: SearchContext, me: Bitboard, opp: Bitboard) -> int:
    """Evaluate a leaf for the side to move, and count it as a node."""
    context.nodes[0] += 1
    return position_score(context.model, context.rules, me, opp)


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
    if depth == 1:
        return _frontier_node(context, me, opp, candidates, beta)

    key, cost_depth = hash_pair(me, opp), effective_depth(depth, empties)
    entry = probe(context.table, key) if depth >= TT_MIN_DEPTH else TTEntry(0, 0, 0, PASS)
    score = _tt_cutoff(entry, depth, alpha, beta)
    if score == NO_CUTOFF and null_window and cost_depth >= ETC_MIN_DEPTH:
        score = _etc_cutoff(context, me, opp, candidates, depth, beta)
    may_prune = context.selective and null_window and depth < empties + EXACT_DEPTH_OFFSET
    if score == NO_CUTOFF and may_prune and cost_depth >= PROBCUT_MIN_DEPTH:
        score = _probcut(context, me, opp, depth, empties, alpha)
    if score != NO_CUTOFF:
        return score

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
        score = search_child(context, new_me, new_opp, depth, max(alpha, best), beta, index > 0)
        if child_key:
            context.in_progress[child_key & u64(ABDADA_SLOTS - 1)] = EMPTY
        if is_raised(context.stop):
            return 0
        if score > best:
            best, best_move = score, move
        if abdada and best < beta:
            # Another thread may have finished this node meanwhile.
            score = _tt_cutoff(probe(context.table, key), depth, alpha, beta)
            if score != NO_CUTOFF:
                return score
        index += 1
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
    sort_depth = max((effective_depth(depth, empties) - 6) // 3, 0) if clear_lsb(candidates) else 0
    mobility_weight = 3 * POINT if depth >= empties else POINT // 3 if depth > 2 else 0
    floor = max(strip_win_bonus(alpha) - SORT_MARGIN, -INFINITY) if alpha > -INFINITY else alpha
    while candidates:
        move = lsb(candidates)
        new_me, new_opp = play(context.rules, me, opp, move)
        if depth > TT_MIN_DEPTH:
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
    lead = static_score(context, me, opp) - bound
    probe_margin = margin(context.probcut, depth, shallow, empties)
    cutoff = abs(lead) > margin(context.probcut, depth, 0, empties) * (2 if shallow else 1)
    # With a static score any closer to the bound, the probe seldom succeeds.
    if not cutoff and shallow and 2 * abs(lead) > probe_margin:
        threshold = bound + probe_margin if lead > 0 else bound - probe_margin
        fails_high = negamax(context, me, opp, shallow, threshold, threshold + 1) > threshold
        cutoff = fails_high == (lead > 0)
    return NO_CUTOFF if not cutoff else above if lead > 0 else below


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
def _tt_cutoff(entry: TTEntry, depth: int, alpha: int, beta: int) -> int:
    """Return the entry's bound if it is deep enough and decides this window, else NO_CUTOFF."""
    if entry.depth >= depth and (entry.lower >= beta or entry.lower == entry.upper):
        return entry.lower
    return entry.upper if entry.depth >= depth and entry.upper <= alpha else NO_CUTOFF


@inline
def _etc_cutoff(
    context: SearchContext, me: Bitboard, opp: Bitboard, candidates: Bitboard, depth: int, beta: int
) -> int:
    """Enhanced transposition cutoff: probe every child before searching any.

    Returns a lower bound of at least `beta` if an entry proves one, else NO_CUTOFF.
    """
    keys, length = stack_buffer(CELLS, np.uint64), 0
    while candidates:
        new_me, new_opp = play(context.rules, me, opp, lsb(candidates))
        keys[length] = hash_pair(new_me, new_opp)
        prefetch_entry(context.table, keys[length])
        length += 1
        candidates = clear_lsb(candidates)
    for child in range(length):
        entry = probe(context.table, keys[child])
        if entry.depth >= depth - 1 and -entry.upper >= beta:
            return -entry.upper
    return NO_CUTOFF


@inline
def _try_claim(context: SearchContext, key: U64) -> bool:
    """Mark a node as being searched. Return False if it already was."""
    slot = key & u64(ABDADA_SLOTS - 1)
    free: bool = context.in_progress[slot] != key
    context.in_progress[slot] = key
    return free
