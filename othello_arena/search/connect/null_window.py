"""Proves whether a Connect position is worth some score: a null-window search to the game's end."""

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
    LIMIT,
    BoundTable,
    bucket_of,
    key_of,
    prefetch_entry,
    probe,
    store,
)
from othello_arena.search.connect.zugzwang import claimeven_bound
from othello_arena.search.move_list import MOVE_BITS, ranked, take_next

LATE_EMPTIES = 21
MAX_COLUMNS = 8
MAX_LISTED_MOVES = 2 * MAX_COLUMNS  # a move that is put off is listed again
MOVE_MASK = (1 << MOVE_BITS) - 1

# What raises and lowers a move's priority. Each line through its cell counts as 2.
NEW_THREAT, STACKED_THREATS, WORKED_BEFORE, SAFE_REPLY, WASTED_THREAT = 28, 20, 30, -10, -50


class SolverContext(NamedTuple):
    """All that stays the same through one thread's search."""

    rules: ConnectRules
    cell_worth: NDArray[np.int64]
    early: BoundTable
    late: BoundTable
    """Small enough for the processor's cache: near the end, searching beats waiting for memory."""
    busy: NDArray[np.uint64]
    """The keys of positions that some thread is searching."""
    stop: Flag
    nodes: NDArray[np.int64]
    node_limit: int


def cell_worth(game: Game, rules: ConnectRules) -> NDArray[np.int64]:
    """Twice the number of lines through each cell."""
    worth = np.zeros(CELLS, np.int64)
    for cell in game.cells:
        for step in (1, COLUMN - 1, COLUMN, COLUMN + 1):
            line = range(cell, cell + rules.run * step, step)
            if all(game.mask >> other & 1 for other in line):
                worth[line] += 2
    return worth


@inline
def _non_losing_moves(rules: ConnectRules, occupied: Bitboard, danger: Bitboard) -> Bitboard:
    """The moves after which the other side, whose threats are `danger`, cannot win at once."""
    cells = playable(rules, occupied)
    forced = cells & danger
    return EMPTY if clear_lsb(forced) else (forced if forced else cells) & ~(danger >> 1)


@inline
def _stopped(context: SolverContext) -> bool:
    return bool(is_raised(context.stop) | (context.nodes[0] > context.node_limit))


@inline
def _priority(cell: int, old_threats: Bitboard, new_threats: Bitboard, replies: Bitboard) -> int:
    above = bit(cell + 1)
    return (
        NEW_THREAT * popcount(new_threats & ~above)
        + STACKED_THREATS * popcount(new_threats & new_threats >> 1)
        + SAFE_REPLY * popcount(replies)
        + WASTED_THREAT * popcount(old_threats & above)
    )


@kernel
def _search(context: SolverContext, me: Bitboard, opp: Bitboard, cells: Bitboard, goal: int) -> int:
    """As `null_window_search`, where none of `cells` wins or loses at once.

    A position does all that is cheap for each of its children before it searches any, so that
    their table entries load side by side and any one of them can cut the search off.
    """
    context.nodes[0] += 1
    rules = context.rules
    empties = empty_count(rules, me, opp)
    least, most = -(empties - 2 >> 1), max(empties - 3 >> 1, 0)
    table = context.early if empties > LATE_EMPTIES else context.late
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
            return ranked(cell, empties - 1 >> 1)
        sure = max(least, claimeven_bound(rules, mine, opp, new_threats))
        if sure >= goal:
            return ranked(cell, sure)
        priority = context.cell_worth[u64(cell)] + _priority(cell, old_threats, new_threats, safe)
        moves[listed] = ranked(cell, priority)
        listed += 1
    if most < goal:
        return ranked(moves[0] & MOVE_MASK, most)

    best, length = ranked(0, -LIMIT), 0
    for index in range(listed):
        cell = moves[index] & MOVE_MASK
        lower, upper = probe(table, keys[cell // COLUMN])
        if -upper >= goal:
            return ranked(cell, -upper)
        best = max(best, ranked(cell, -lower if -lower < goal else -LIMIT))
        moves[length] = moves[index] + ranked(0, WORKED_BEFORE if upper < LIMIT else 0)
        length += -lower >= goal

    taken, first_pass = 0, length
    while taken < length:
        cell = take_next(moves, taken, length)
        taken += 1
        key = keys[cell // COLUMN]
        mark = bucket_of(context.busy, key) if empties > LATE_EMPTIES else EMPTY
        if mark:
            if context.busy[mark] == key and 1 < taken <= first_pass:
                moves[length] = ranked(cell, -(1 << 16) - taken)  # another thread has it: wait
                length += 1
                continue
            context.busy[mark] = key
        before = context.nodes[0]
        theirs = (
            _search(context, opp, me | bit(cell), replies[cell // COLUMN], 1 - goal) >> MOVE_BITS
        )
        if mark:
            context.busy[mark] = EMPTY
        if _stopped(context):
            return 0
        lower, upper = probe(table, key)
        lower, upper = (lower, theirs) if -theirs >= goal else (theirs, upper)
        store(table, key, lower, upper, context.nodes[0] - before)
        if -theirs >= goal:
            return ranked(cell, -theirs)
        best = max(best, ranked(cell, -theirs))
    return best


@kernel
def null_window_search(
    context: SolverContext, me: Bitboard, opp: Bitboard, cells: Bitboard, goal: int
) -> tuple[bool, int, int]:
    """Whether it finished, a score, and a move, for the best of the legal moves in `cells`.

    If the score is `goal` or more, the move is worth at least that. If not, no move is worth more.
    """
    rules = context.rules
    empties, danger = empty_count(rules, me, opp), threats(rules, opp, me)
    wins, safe = cells & threats(rules, me, opp), cells & _non_losing_moves(rules, me | opp, danger)
    if wins:
        return True, (empties + 1) // 2, lsb(wins)
    if not safe:
        return True, -(empties // 2), lsb(cells & danger if cells & danger else cells)
    found = _search(reference(context), me, opp, safe, i64(goal))
    return not _stopped(context), found >> MOVE_BITS, found & MOVE_MASK
