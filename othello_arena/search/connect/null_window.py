"""Proves whether a Connect position is worth some score: a null-window search to the game's end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import COLUMN, ConnectRules, playable, threats
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, empty_count
from othello_arena.jit.bitboard import NONE, Bits, bit, count, i64, lowest_cell, u64, without_lowest
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.search.connect.transposition import (
    LIMIT,
    BoundTable,
    bucket_of,
    expect_bounds,
    keep_bounds,
    key_of,
    known_bounds,
)
from othello_arena.search.connect.zugzwang import follower_score
from othello_arena.search.move_list import MOVE_BITS, ranked, take_next

LATE_EMPTIES = 21
MOST_COLUMNS = 8
LONGEST_LIST = 2 * MOST_COLUMNS  # a move that is put off is listed again
MOVE_MASK = (1 << MOVE_BITS) - 1

# What raises and lowers a move's priority. Each line through its cell counts as 2.
NEW_THREAT, STACKED_THREATS, WORKED_BEFORE, SAFE_REPLY, WASTED_THREAT = 28, 20, 30, -10, -50


class Proof(NamedTuple):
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
def _safe_moves(rules: ConnectRules, occupied: Bits, danger: Bits) -> Bits:
    """The moves after which the other side, whose threats are `danger`, cannot win at once."""
    cells = playable(rules, occupied)
    forced = cells & danger
    return NONE if without_lowest(forced) else (forced if forced else cells) & ~(danger >> 1)


@inline
def _stopped(proof: Proof) -> bool:
    return bool(is_raised(proof.stop) | (proof.nodes[0] > proof.node_limit))


@inline
def _priority(cell: int, old_threats: Bits, new_threats: Bits, replies: Bits) -> int:
    above = bit(cell + 1)
    return (
        NEW_THREAT * count(new_threats & ~above)
        + STACKED_THREATS * count(new_threats & new_threats >> 1)
        + SAFE_REPLY * count(replies)
        + WASTED_THREAT * count(old_threats & above)
    )


@kernel
def _prove(proof: Proof, me: Bits, opp: Bits, cells: Bits, goal: int) -> int:
    """As `prove`, where none of `cells` wins or loses at once.

    A position does all that is cheap for each of its children before it searches any, so that
    their table entries load side by side and any one of them can cut the search off.
    """
    proof.nodes[0] += 1
    rules = proof.rules
    empties = empty_count(rules, me, opp)
    least, most = -(empties - 2 >> 1), max(empties - 3 >> 1, 0)
    table = proof.early if empties > LATE_EMPTIES else proof.late
    moves = stack_buffer(LONGEST_LIST, np.int64)
    replies, keys = stack_buffer(MOST_COLUMNS, np.uint64), stack_buffer(MOST_COLUMNS, np.uint64)

    old_threats, listed = threats(rules, me, opp), 0
    while cells:
        cell, cells = lowest_cell(cells), without_lowest(cells)
        mine = me | bit(cell)
        key = keys[cell // COLUMN] = key_of(rules, opp, mine)
        expect_bounds(table, key)
        new_threats = threats(rules, mine, opp)
        safe = replies[cell // COLUMN] = _safe_moves(rules, mine | opp, new_threats)
        if not safe:
            return ranked(cell, empties - 1 >> 1)
        sure = max(least, follower_score(rules, mine, opp, new_threats))
        if sure >= goal:
            return ranked(cell, sure)
        priority = proof.cell_worth[u64(cell)] + _priority(cell, old_threats, new_threats, safe)
        moves[listed] = ranked(cell, priority)
        listed += 1
    if most < goal:
        return ranked(moves[0] & MOVE_MASK, most)

    best, length = ranked(0, -LIMIT), 0
    for index in range(listed):
        cell = moves[index] & MOVE_MASK
        lower, upper = known_bounds(table, keys[cell // COLUMN])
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
        mark = bucket_of(proof.busy, key) if empties > LATE_EMPTIES else NONE
        if mark:
            if proof.busy[mark] == key and 1 < taken <= first_pass:
                moves[length] = ranked(cell, -(1 << 16) - taken)  # another thread has it: wait
                length += 1
                continue
            proof.busy[mark] = key
        before = proof.nodes[0]
        theirs = _prove(proof, opp, me | bit(cell), replies[cell // COLUMN], 1 - goal) >> MOVE_BITS
        if mark:
            proof.busy[mark] = NONE
        if _stopped(proof):
            return 0
        lower, upper = known_bounds(table, key)
        lower, upper = (lower, theirs) if -theirs >= goal else (theirs, upper)
        keep_bounds(table, key, lower, upper, proof.nodes[0] - before)
        if -theirs >= goal:
            return ranked(cell, -theirs)
        best = max(best, ranked(cell, -theirs))
    return best


@kernel
def prove(proof: Proof, me: Bits, opp: Bits, cells: Bits, goal: int) -> tuple[bool, int, int]:
    """Whether it finished, a score, and a move, for the best of the legal moves in `cells`.

    If the score is `goal` or more, the move is worth at least that. If not, no move is worth more.
    """
    rules = proof.rules
    empties, danger = empty_count(rules, me, opp), threats(rules, opp, me)
    wins, safe = cells & threats(rules, me, opp), cells & _safe_moves(rules, me | opp, danger)
    if wins:
        return True, (empties + 1) // 2, lowest_cell(wins)
    if not safe:
        return True, -(empties // 2), lowest_cell(cells & danger if cells & danger else cells)
    found = _prove(reference(proof), me, opp, safe, i64(goal))
    return not _stopped(proof), found >> MOVE_BITS, found & MOVE_MASK
