"""The top of the search: picks a move by looking deeper and deeper."""

from typing import NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, empty_count, legal, play
from othello_arena.jit.bitboard import (
    EMPTY,
    Bitboard,
    clear_lsb,
    hash_pair,
    i64,
    lsb,
    popcount,
    u64,
)
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline, spliced
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import SearchContext
from othello_arena.search.alphabeta.probcut import ENDING_DISCOUNT, EXACT_DEPTH_OFFSET
from othello_arena.search.alphabeta.pvs import search_child, static_score
from othello_arena.search.alphabeta.score import strip_win_bonus, terminal_score
from othello_arena.search.alphabeta.transposition import INFINITY
from othello_arena.search.move_list import MOVE_BITS, MOVE_MASK, MoveList, ranked, take_next

TO_THE_END = CELLS + EXACT_DEPTH_OFFSET
"""A depth that solves any position."""
FIRST_DEPTH = 4
QUICK_PROOF_EMPTIES = 17
"""Up to here a proof is cheaper than a selective look at the ending first."""
ASPIRATION = 3 * POINT // 2


class RootParams(NamedTuple):
    depth: int
    exact: int = 0
    """From this many empty cells on, it searches to the end whatever the depth."""
    eval_noise: int = 0
    """Each move gets a random bonus below this, so that play varies among moves that close."""
    flip_bias: int = 0
    """And this much for each disc that it flips, which is how beginners go wrong."""
    seed: Bitboard = EMPTY
    timed: bool = False
    """Whether the search may be stopped, so that early answers are worth their cost."""


class RootResult(NamedTuple):
    move: int
    score: int
    depth: int


@spliced
def iterative_deepening(
    context: SearchContext, me: Bitboard, opp: Bitboard, params: RootParams
) -> RootResult:
    """Searches to the goal's depth, or until stopped. `me` has a move."""
    empties = empty_count(context.rules, me, opp)
    last = (
        params.depth if empties > max(params.depth, params.exact) else empties + EXACT_DEPTH_OFFSET
    )
    moves = stack_buffer(CELLS, np.int64)
    choice, length = _order_root_moves(context, me, opp, params, moves, last > 1)
    while choice.depth < last and not is_raised(context.soft_stop):
        depth = _next_depth(context, params, choice.depth, last, empties)
        alpha, beta = _aspiration_window(choice.score, depth, empties)
        while not is_raised(context.stop):
            choice, score = _root(
                context, me, opp, params, moves, length, depth, alpha, beta, choice
            )
            if alpha < score < beta:
                break
            alpha, beta = _next_window(score, alpha, beta, depth, empties)
    return choice


@inline
def _aspiration_window(expected: int, depth: int, empties: int) -> tuple[int, int]:
    """A narrow window around the last score prunes more, and is usually right."""
    if depth >= empties:
        final = terminal_score(2 * round(strip_win_bonus(expected) / (2 * POINT)))
        return final - 1, final + 1
    if depth <= FIRST_DEPTH or expected != strip_win_bonus(expected):
        return -INFINITY, INFINITY
    return expected - ASPIRATION, expected + ASPIRATION


@inline
def _next_window(score: int, alpha: int, beta: int, depth: int, empties: int) -> tuple[int, int]:
    """A proof's window follows its bound. Any other only grows, as its passes may disagree."""
    if depth >= empties + EXACT_DEPTH_OFFSET:
        return score - 1, score + 1
    slack = 1 if depth >= empties else beta - alpha
    if score <= alpha:
        return max(score - slack, -INFINITY), beta
    return alpha, min(score + slack, INFINITY)


@inline
def _next_depth(
    context: SearchContext, params: RootParams, done: int, last: int, empties: int
) -> int:
    if last < empties:
        return min(max(done + 1, FIRST_DEPTH), last)
    if done >= empties:
        return done + 1
    if params.timed:
        warm_up = empties - ENDING_DISCOUNT - 1 if context.selective else empties - 1
    else:
        warm_up = empties - ENDING_DISCOUNT - 5 if context.selective else empties // 2 - 4
    if done < warm_up:
        return done + 1
    return empties if context.selective and empties > QUICK_PROOF_EMPTIES else last


@inline
def _bonus(
    params: RootParams, context: SearchContext, me: Bitboard, opp: Bitboard, move: int
) -> int:
    flipped = popcount(opp ^ play(context.rules, me, opp, move)[0])
    return (
        i64(hash_pair(params.seed, u64(move)) >> 48) * params.eval_noise >> 16
    ) + flipped * params.flip_bias


@inline
def _order_root_moves(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    params: RootParams,
    moves: MoveList,
    sort: bool,
) -> tuple[RootResult, int]:
    """Lists the moves from best to worst at one ply."""
    cells, length = legal(context.rules, me, opp), 0
    while cells:
        move = lsb(cells)
        new_me, new_opp = play(context.rules, me, opp, move)
        moves[length] = ranked(
            move, _bonus(params, context, me, opp, move) - static_score(context, new_me, new_opp)
        )
        length += 1
        cells = clear_lsb(cells)
    for taken in range(length if sort else 1):
        take_next(moves, taken, length)
    move = moves[0] & MOVE_MASK
    return RootResult(
        move, (moves[0] >> MOVE_BITS) - _bonus(params, context, me, opp, move), 1
    ), length


@spliced
def _root(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    params: RootParams,
    moves: MoveList,
    length: int,
    depth: int,
    alpha: int,
    beta: int,
    choice: RootResult,
) -> tuple[RootResult, int]:
    """One pass over the moves, which brings each new best to the front.

    Returns the best choice known, and the score or a bound on it outside the window.
    """
    best, best_bonus = -INFINITY, 0
    for index in range(length):
        move = moves[index] & MOVE_MASK
        new_me, new_opp = play(context.rules, me, opp, move)
        bonus = _bonus(params, context, me, opp, move)
        floor = max(best + best_bonus - bonus, alpha) if best > alpha else alpha
        score = search_child(
            context, new_me, new_opp, depth, floor, max(beta, floor + 1), index > 0
        )
        if is_raised(context.stop):
            break
        if score > floor:
            choice, best, best_bonus = RootResult(move, score, depth), score, bonus
            for later in range(index, 0, -1):
                moves[later], moves[later - 1] = moves[later - 1], moves[later]
            if score >= beta:
                break
        elif best <= alpha:
            best = min(max(best, score), alpha)
    return choice, best
