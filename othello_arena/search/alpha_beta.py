"""Principal variation search over any kernel model's score, for every game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import (
    CELLS,
    PASS,
    Rules,
    can_pass,
    empty_count,
    final_score,
    legal,
    play,
)
from othello_arena.jit.bits import NONE, Bits, i64, lowest_cell, mix, u64, without_lowest
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.memory import stack_buffer
from othello_arena.models.model import POINT, Model, evaluate
from othello_arena.search.move_list import MoveList, ranked, take_next
from othello_arena.search.table import INFINITY, Entry, Table, look_up, store

WIN = 1 << 22
"""Added to the score of a won game, so that no model's guess outweighs a sure result."""
TABLE_DEPTH = 3
"""Shallower searches are cheaper than remembering them."""
FIRST_DEPTH = 4


class Search(NamedTuple):
    """All that stays the same through one search. Kernels pass a `reference` to it."""

    rules: Rules
    model: Model
    table: Table
    stop: Flag
    nodes: NDArray[np.int64]


class Choice(NamedTuple):
    move: int
    score: int
    depth: int


@inline
def certain(final: int) -> int:
    """A final score on the search's scale."""
    return final * POINT + (WIN if final > 0 else -WIN if final < 0 else 0)


@inline
def points(score: int) -> float:
    """A search's score on the game's scale."""
    return (score - WIN if score >= WIN else score + WIN if score <= -WIN else score) / POINT


@kernel
def static_score(search: Search, me: Bits, opp: Bits) -> int:
    search.nodes[0] += 1
    sign = 1
    if legal(search.rules, me, opp) == NONE:
        if not can_pass(search.rules, me, opp):
            return certain(final_score(search.rules, me, opp))
        me, opp, sign = opp, me, -1
    return sign * min(max(evaluate(search.model, search.rules, me, opp), 1 - WIN), WIN - 1)


@inline
def _list_moves(search: Search, me: Bits, opp: Bits, cells: Bits, first: int, out: MoveList) -> int:
    length = 0
    while cells:
        move = lowest_cell(cells)
        new_me, new_opp = play(search.rules, me, opp, move)
        priority = INFINITY if move == first else -static_score(search, new_me, new_opp)
        out[length] = ranked(move, priority)
        length += 1
        cells = without_lowest(cells)
    return length


@inline
def _last_ply(search: Search, me: Bits, opp: Bits, cells: Bits, beta: int) -> int:
    best = -INFINITY
    while cells and best < beta:
        new_me, new_opp = play(search.rules, me, opp, lowest_cell(cells))
        best = max(best, -static_score(search, new_me, new_opp))
        cells = without_lowest(cells)
    return best


@kernel
def negamax(search: Search, me: Bits, opp: Bits, depth: int, alpha: int, beta: int) -> int:
    """The score `depth` plies ahead, or a bound on it outside the window. A pass is free.

    Once the search is stopped, the result means nothing and nothing more is stored.
    """
    cells = legal(search.rules, me, opp)
    if depth == 0 or cells == NONE:
        if depth > 0 and can_pass(search.rules, me, opp):
            return -negamax(search, opp, me, depth, -beta, -alpha)
        return static_score(search, me, opp)
    if depth == 1:
        return _last_ply(search, me, opp, cells, beta)

    key = mix(me, opp)
    known = Entry(-INFINITY, INFINITY, 0, PASS)
    if depth >= TABLE_DEPTH:
        known = look_up(search.table, key)
        if known.depth >= depth and (known.lower >= beta or known.lower == known.upper):
            return known.lower
        if known.depth >= depth and known.upper <= alpha:
            return known.upper

    moves = stack_buffer(CELLS, np.int64)
    length = _list_moves(search, me, opp, cells, known.move, moves)
    best, best_move = -INFINITY, PASS
    for taken in range(length):
        move = take_next(moves, taken, length)
        new_me, new_opp = play(search.rules, me, opp, move)
        floor = max(alpha, best)
        # After the first move, a null window proves cheaply that a move is no better.
        ceiling = floor + 1 if taken else beta
        score = -negamax(search, new_me, new_opp, depth - 1, -ceiling, -floor)
        if ceiling <= score < beta:
            score = -negamax(search, new_me, new_opp, depth - 1, -beta, -floor)
        if is_raised(search.stop):
            return 0
        if score > best:
            best, best_move = score, move
            if best >= beta:
                break
    if depth >= TABLE_DEPTH:
        store(search.table, key, depth, alpha, beta, best, best_move)
    return best


@inline
def _root(
    search: Search, me: Bits, opp: Bits, depth: int, last: Choice, whim: int, seed: Bits
) -> Choice:
    moves = stack_buffer(CELLS, np.int64)
    length = _list_moves(search, me, opp, legal(search.rules, me, opp), last.move, moves)
    choice, to_beat = last, -INFINITY
    for taken in range(length):
        move = take_next(moves, taken, length)
        new_me, new_opp = play(search.rules, me, opp, move)
        luck = i64(mix(seed, u64(move)) >> 48)
        bonus = luck * whim >> 16
        floor = max(to_beat - bonus, -INFINITY)
        ceiling = floor + 1 if taken else INFINITY
        score = -negamax(search, new_me, new_opp, depth - 1, -ceiling, -floor)
        if score >= ceiling:
            score = -negamax(search, new_me, new_opp, depth - 1, -i64(INFINITY), -floor)
        if is_raised(search.stop):
            return choice if choice.move != PASS else Choice(move, 0, 0)
        if score > floor:
            choice, to_beat = Choice(move, score, depth), score + bonus
    return choice


@kernel
def best_move(search: Search, me: Bits, opp: Bits, depth: int, whim: int, seed: Bits) -> Choice:
    """Searches deeper and deeper, up to `depth` or until stopped. `me` has a move.

    Each move gets a random bonus below `whim`, so that play varies among moves that close.
    """
    depth = min(depth, empty_count(search.rules, me, opp))
    choice = Choice(i64(PASS), i64(0), i64(0))
    for reach in range(min(depth, FIRST_DEPTH), depth + 1):
        choice = _root(search, me, opp, reach, choice, whim, seed)
        if is_raised(search.stop):
            break
    return choice
