"""Principal variation search over any kernel model's score, for every game."""

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, PASS, can_pass, empty_count, final_score, legal, play
from othello_arena.jit.bitboard import (
    NONE,
    Bits,
    bit,
    count,
    i64,
    lowest_cell,
    mix,
    u64,
    without_lowest,
)
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline, kernel, recursive, spliced
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import CLAIM_SLOTS, Search
from othello_arena.search.alphabeta.endgame import CORNERS, UNSETTLED, settle
from othello_arena.search.alphabeta.probcut import PROOF, margin, probe_depth, workload
from othello_arena.search.alphabeta.score import as_guess, certain, final_at_most, position_score
from othello_arena.search.alphabeta.transposition import INFINITY, Entry, expect, look_up, store
from othello_arena.search.move_list import MoveList, ranked, take_next

# Each is the least workload at which its trick pays.
TABLE_DEPTH = 3
PROBCUT_DEPTH = 2
PEEK_DEPTH = 5
SHARING_DEPTH = 4

SORT_WINDOW = 8 * POINT
"""Moves this far below the bound need no exact place in the order."""


@kernel
def static_score(search: Search, me: Bits, opp: Bits) -> int:
    search.nodes[0] += 1
    return position_score(search.model, search.rules, me, opp)


@recursive
def negamax(search: Search, me: Bits, opp: Bits, depth: int, alpha: int, beta: int) -> int:
    """The score `depth` plies ahead, or a bound on it outside the window. A pass is free.

    Once the search is stopped, the result means nothing and nothing more is stored.
    """
    if depth == 0:
        return static_score(search, me, opp)
    rules, null_window = search.rules, beta == alpha + 1
    empties = empty_count(rules, me, opp)
    if depth >= empties and null_window:
        final = settle(rules, search.endgame, me, opp, final_at_most(alpha))
        if final != UNSETTLED:
            return certain(final)
    cells = legal(rules, me, opp)
    if cells == NONE:
        if can_pass(rules, me, opp):
            return -negamax(search, opp, me, depth, -beta, -alpha)
        return certain(final_score(rules, me, opp))
    if depth == 1:
        return _last_ply(search, me, opp, cells, beta)

    key, work = mix(me, opp), workload(depth, empties)
    known = look_up(search.table, key) if depth >= TABLE_DEPTH else Entry(0, 0, 0, PASS)
    score = _from_table(known, depth, alpha, beta)
    if score == UNSETTLED and null_window and work >= PEEK_DEPTH:
        score = _from_children(search, me, opp, cells, depth, beta)
    may_prune = search.selective and null_window and depth < empties + PROOF
    if score == UNSETTLED and may_prune and work >= PROBCUT_DEPTH:
        score = _probcut(search, me, opp, depth, empties, alpha)
    if score != UNSETTLED:
        return score

    moves = stack_buffer(CELLS, np.int64)
    total, listed, taken = count(cells), 0, 0
    if known.move != PASS and cells & bit(known.move):  # it may spare us sorting the others
        moves[0], listed, cells = ranked(known.move, 0), 1, cells ^ bit(known.move)
    sharing, put_off = len(search.claims) > 0 and work >= SHARING_DEPTH, NONE
    best, best_move = -INFINITY, PASS
    while taken < total and best < beta:
        if taken == listed:
            listed = list_moves(search, me, opp, cells, depth, alpha, moves, listed)
        move = take_next(moves, taken, listed)
        new_me, new_opp = play(rules, me, opp, move)
        claim = mix(new_me, new_opp) if sharing and taken else NONE
        if claim and not put_off & bit(move) and not _claim(search, claim):
            # Another thread is on this move. By the time we return to it, the table will know.
            moves[taken], put_off = ranked(move, -4 * INFINITY), put_off | bit(move)
            continue
        score = try_move(search, new_me, new_opp, depth, max(alpha, best), beta, taken > 0)
        if claim:
            search.claims[claim & u64(CLAIM_SLOTS - 1)] = NONE
        if is_raised(search.stop):
            return 0
        if score > best:
            best, best_move = score, move
        if sharing and best < beta:
            score = _from_table(look_up(search.table, key), depth, alpha, beta)
            if score != UNSETTLED:
                return score
        taken += 1
    if depth >= TABLE_DEPTH:
        store(search.table, key, depth, alpha, beta, best, best_move)
    return best


@spliced
def try_move(
    search: Search, me: Bits, opp: Bits, depth: int, alpha: int, beta: int, doubtful: bool
) -> int:
    """The score of the move that led here. A null window refutes a doubtful one cheaply."""
    ceiling = alpha + 1 if doubtful else beta
    score = -negamax(search, me, opp, depth - 1, -ceiling, -alpha)
    if ceiling <= score < beta:
        score = -negamax(search, me, opp, depth - 1, -beta, -alpha)
    return score


@spliced
def list_moves(
    search: Search,
    me: Bits,
    opp: Bits,
    cells: Bits,
    depth: int,
    alpha: int,
    moves: MoveList,
    listed: int,
) -> int:
    """Appends the moves, ranked by a shallow search and by how few replies they leave."""
    empties = empty_count(search.rules, me, opp)
    glance = max((workload(depth, empties) - 6) // 3, 0) if cells & (cells - u64(1)) else 0
    reply_cost = 3 * POINT if depth >= empties else POINT // 3 if depth > 2 else 0
    hopeless = max(as_guess(alpha) - SORT_WINDOW, -INFINITY) if alpha > -INFINITY else alpha
    while cells:
        move = lowest_cell(cells)
        new_me, new_opp = play(search.rules, me, opp, move)
        if depth > TABLE_DEPTH:
            expect(search.table, mix(new_me, new_opp))
        score = -negamax(search, new_me, new_opp, glance, -i64(INFINITY), -hopeless)
        replies = legal(search.rules, new_me, new_opp)
        moves[listed] = ranked(
            move, score - reply_cost * (count(replies) + count(replies & CORNERS))
        )
        listed += 1
        cells = without_lowest(cells)
    return listed


@spliced
def _probcut(search: Search, me: Bits, opp: Bits, depth: int, empties: int, alpha: int) -> int:
    """Skips a deep search whose side of the null window a shallow one already makes likely."""
    below, above, shallow = alpha, alpha + 1, probe_depth(depth, empties)
    if depth >= empties:  # the game can only end on an even score
        final = final_at_most(alpha) & -2
        below, above = certain(final), certain(final + 2)
    bound = (as_guess(below) + as_guess(above)) // 2
    lead = static_score(search, me, opp) - bound
    gap = margin(depth, shallow, empties)
    sure = abs(lead) > margin(depth, 0, empties) * (2 if shallow else 1)
    if not sure and shallow and 2 * abs(lead) > gap:  # any closer, and the probe seldom succeeds
        probe = bound + gap if lead > 0 else bound - gap
        sure = (negamax(search, me, opp, shallow, probe, probe + 1) > probe) == (lead > 0)
    return UNSETTLED if not sure else above if lead > 0 else below


@inline
def _last_ply(search: Search, me: Bits, opp: Bits, cells: Bits, beta: int) -> int:
    best = -INFINITY
    while cells and best < beta:
        new_me, new_opp = play(search.rules, me, opp, lowest_cell(cells))
        best = max(best, -static_score(search, new_me, new_opp))
        cells = without_lowest(cells)
    return best


@inline
def _from_table(known: Entry, depth: int, alpha: int, beta: int) -> int:
    if known.depth >= depth and (known.lower >= beta or known.lower == known.upper):
        return known.lower
    return known.upper if known.depth >= depth and known.upper <= alpha else UNSETTLED


@inline
def _from_children(search: Search, me: Bits, opp: Bits, cells: Bits, depth: int, beta: int) -> int:
    """A cutoff by a move whose position the table already knows."""
    keys, length = stack_buffer(CELLS, np.uint64), 0
    while cells:
        new_me, new_opp = play(search.rules, me, opp, lowest_cell(cells))
        keys[length] = mix(new_me, new_opp)
        expect(search.table, keys[length])
        length += 1
        cells = without_lowest(cells)
    for child in range(length):
        known = look_up(search.table, keys[child])
        if known.depth >= depth - 1 and -known.upper >= beta:
            return -known.upper
    return UNSETTLED


@inline
def _claim(search: Search, key: Bits) -> bool:
    slot = key & u64(CLAIM_SLOTS - 1)
    free: bool = search.claims[slot] != key
    search.claims[slot] = key
    return free
