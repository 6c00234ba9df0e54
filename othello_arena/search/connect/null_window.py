"""The Connect solver's core: a fail-soft null-window search to the end of the game.

Scores are Pascal Pons'. Only moves that do not lose at once are searched, ordered by the threats
that they make. Cutoffs come from enhanced transposition probes and from Claimeven. Threads divide
the work by simplified ABDADA.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import COLUMN, ConnectRules, playable, threats
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, empty_count
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, clear_lsb, i64, lsb, popcount, u64
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.search.connect.transposition import (
    INFINITY,
    BoundTable,
    bucket_of,
    key_of,
    prefetch_entry,
    probe,
    store,
)
from othello_arena.search.connect.zugzwang import claimeven_bound
from othello_arena.search.move_list import MOVE_BITS, MOVE_MASK, pack_move, pick_next

LATE_EMPTIES = 21
"""A node with at most this many empty cells keeps its children in the small table."""
MAX_COLUMNS = 8
MAX_LISTED_MOVES = 2 * MAX_COLUMNS  # a deferred move is listed again

# Move ordering weights. Each line through a move's cell adds 2.
NEW_THREAT, STACKED_THREATS, TT_BOUND, SAFE_REPLY, WASTED_THREAT = 28, 20, 30, -10, -50


class SolverContext(NamedTuple):
    """One thread's state for one search."""

    rules: ConnectRules
    cell_priorities: NDArray[np.int64]
    early_table: BoundTable
    late_table: BoundTable
    """Small enough for the processor's cache: near the end, searching beats waiting for memory."""
    in_progress: NDArray[np.uint64]
    """ABDADA's table: keys of the nodes that some thread is searching."""
    stop: Flag
    nodes: NDArray[np.int64]
    node_limit: int


def cell_priorities(game: Game, rules: ConnectRules) -> NDArray[np.int64]:
    """Return, by cell, twice the number of winning lines through it."""
    priorities = np.zeros(CELLS, np.int64)
    for cell in game.cells:
        for step in (1, COLUMN - 1, COLUMN, COLUMN + 1):
            line = range(cell, cell + rules.run * step, step)
            if all(game.mask >> other & 1 for other in line):
                priorities[line] += 2
    return priorities


@inline
def _non_losing_moves(rules: ConnectRules, occupied: Bitboard, opp_threats: Bitboard) -> Bitboard:
    """Return the moves after which the opponent cannot win with the next disc."""
    cells = playable(rules, occupied)
    forced = cells & opp_threats
    return EMPTY if clear_lsb(forced) else (forced if forced else cells) & ~(opp_threats >> 1)


@inline
def _stopped(context: SolverContext) -> bool:
    return bool(is_raised(context.stop) | (context.nodes[0] > context.node_limit))


@inline
def _threat_priority(
    cell: int, old_threats: Bitboard, new_threats: Bitboard, replies: Bitboard
) -> int:
    above = bit(cell + 1)
    return (
        NEW_THREAT * popcount(new_threats & ~above)
        + STACKED_THREATS * popcount(new_threats & new_threats >> 1)
        + SAFE_REPLY * popcount(replies)
        + WASTED_THREAT * popcount(old_threats & above)
    )


@kernel
def _search(context: SolverContext, me: Bitboard, opp: Bitboard, cells: Bitboard, beta: int) -> int:
    """Search as `null_window_search` does, where none of `cells` wins or loses at once.

    Returns `pack_move(move, score)`. Every child gets its cheap tests before any is searched, so
    that their table entries load in parallel and any one of them can give the cutoff.
    """
    context.nodes[0] += 1
    rules = context.rules
    empties = empty_count(rules, me, opp)
    min_score, max_score = -(empties - 2 >> 1), max(empties - 3 >> 1, 0)
    table = context.early_table if empties > LATE_EMPTIES else context.late_table
    moves = stack_buffer(MAX_LISTED_MOVES, np.int64)
    replies, keys = stack_buffer(MAX_COLUMNS, np.uint64), stack_buffer(MAX_COLUMNS, np.uint64)

    old_threats, listed = threats(rules, me, opp), 0
    while cells:
        cell, cells = lsb(cells), clear_lsb(cells)
        mine = me | bit(cell)
        key = keys[cell // COLUMN] = key_of(rules, opp, mine)
        prefetch_entry(table, key)
        new_threats = threats(rules, mine, opp)
        safe = replies[cell // COLUMN] = _non_losing_moves(rules, mine | opp, new_threats)
        if not safe:
            return pack_move(cell, empties - 1 >> 1)
        bound = max(min_score, claimeven_bound(rules, mine, opp, new_threats))
        if bound >= beta:
            return pack_move(cell, bound)
        priority = _threat_priority(cell, old_threats, new_threats, safe)
        moves[listed] = pack_move(cell, context.cell_priorities[u64(cell)] + priority)
        listed += 1
    if max_score < beta:
        return pack_move(moves[0] & MOVE_MASK, max_score)

    best, length = pack_move(0, -INFINITY), 0
    for index in range(listed):
        cell = moves[index] & MOVE_MASK
        lower, upper = probe(table, keys[cell // COLUMN])
        if -upper >= beta:
            return pack_move(cell, -upper)
        best = max(best, pack_move(cell, -lower if -lower < beta else -INFINITY))
        moves[length] = moves[index] + pack_move(0, TT_BOUND if upper < INFINITY else 0)
        length += -lower >= beta

    searched, first_pass = 0, length
    while searched < length:
        cell = pick_next(moves, searched, length)
        searched += 1
        key = keys[cell // COLUMN]
        slot = bucket_of(context.in_progress, key) if empties > LATE_EMPTIES else EMPTY
        if slot:
            if context.in_progress[slot] == key and 1 < searched <= first_pass:
                moves[length] = pack_move(cell, -(1 << 16) - searched)  # ABDADA: defer it
                length += 1
                continue
            context.in_progress[slot] = key
        before = context.nodes[0]
        reply_score = (
            _search(context, opp, me | bit(cell), replies[cell // COLUMN], 1 - beta) >> MOVE_BITS
        )
        if slot:
            context.in_progress[slot] = EMPTY
        if _stopped(context):
            return 0
        lower, upper = probe(table, key)
        lower, upper = (lower, reply_score) if -reply_score >= beta else (reply_score, upper)
        store(table, key, lower, upper, context.nodes[0] - before)
        if -reply_score >= beta:
            return pack_move(cell, -reply_score)
        best = max(best, pack_move(cell, -reply_score))
    return best


@kernel
def null_window_search(
    context: SolverContext, me: Bitboard, opp: Bitboard, cells: Bitboard, beta: int
) -> tuple[bool, int, int]:
    """Test whether one of the legal moves in `cells` scores at least `beta`.

    Returns whether the search finished, a score and a move. A score of at least `beta` is a lower
    bound for that move. Any other is an upper bound for all of them.
    """
    rules = context.rules
    empties, opp_threats = empty_count(rules, me, opp), threats(rules, opp, me)
    wins = cells & threats(rules, me, opp)
    safe = cells & _non_losing_moves(rules, me | opp, opp_threats)
    if wins:
        return True, (empties + 1) // 2, lsb(wins)
    if not safe:
        return True, -(empties // 2), lsb(cells & opp_threats if cells & opp_threats else cells)
    found = _search(reference(context), me, opp, safe, i64(beta))
    return not _stopped(context), found >> MOVE_BITS, found & MOVE_MASK
