"""The root of the alpha-beta search: iterative deepening with aspiration windows.

Depths from the number of empty cells upward all reach the end of the game, and select ProbCut's
confidence instead (see `probcut.py`). So one loop runs from a midgame search to an exact solve.
"""

from typing import Any, NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, empty_count, legal, play
from othello_arena.jit.bitboard import (
    EMPTY,
    U64,
    Bitboard,
    clear_lsb,
    hash_pair,
    i64,
    lsb,
    popcount,
    u64,
)
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import SearchContext, is_past
from othello_arena.search.alphabeta.probcut import ENDGAME_DEPTH_DISCOUNT, EXACT_DEPTH_OFFSET
from othello_arena.search.alphabeta.pvs import search_child, static_score
from othello_arena.search.alphabeta.score import WIN, is_proved, strip_win_bonus, terminal_score
from othello_arena.search.alphabeta.transposition import INFINITY
from othello_arena.search.alphabeta.wipe_out import wipe_out_threat
from othello_arena.search.move_list import MOVE_MASK, MoveList, pack_move, pick_next

TO_THE_END = CELLS + EXACT_DEPTH_OFFSET
"""A depth that solves any position exactly."""
FIRST_DEPTH = 4
"""A midgame search goes from the one-ply ordering straight to this depth."""
DIRECT_SOLVE_EMPTIES = 17
"""Up to this many empty cells, solving at once is cheaper than selective iterations first."""
ASPIRATION_MARGIN = 3 * POINT // 2
WIPE_OUT_PENALTY = 1000 * POINT
"""For each step of `wipe_out_threat`. It outweighs any noise, and stays short of a proved loss."""

type RootMoves = tuple[MoveList, Any, int]
"""The moves, a stack buffer of their bonuses by cell, and their number."""


class RootParams(NamedTuple):
    depth: int
    exact: int = 0
    """With at most this many empty cells, the search solves the position whatever the depth."""
    eval_noise: int = 0
    """Each root move gets a uniform random bonus below this, in units of 1 / POINT."""
    flip_bias: int = 0
    """A further bonus for each disc that the move flips, which imitates a beginner."""
    seed: U64 = EMPTY
    """The seed of the noise."""
    timed: bool = False
    """Whether the search may be stopped, so that no iteration should be skipped."""


class RootResult(NamedTuple):
    move: int
    score: int
    """For the side to move, on the scale of `score.py`, without the move's bonus."""
    depth: int


@inline
def iterative_deepening(
    context: SearchContext, me: Bitboard, opp: Bitboard, params: RootParams
) -> RootResult:
    """Search to `params.depth`, or until stopped. `me` must have a legal move."""
    empties = empty_count(context.rules, me, opp)
    solving = empties <= max(params.depth, params.exact)
    max_depth = empties + EXACT_DEPTH_OFFSET if solving else params.depth
    length = popcount(legal(context.rules, me, opp))
    root = stack_buffer(CELLS, np.int64), stack_buffer(CELLS, np.int64), length
    result = one_ply = _order_root_moves(context, me, opp, params, root, max_depth > 1)
    previous = one_ply
    while result.depth < max_depth and _may_deepen(context, result.move != previous.move):
        depth = _next_depth(context, params, result.depth, max_depth, empties)
        # Scores swing between odd and even depths, so the better guess is from two plies back.
        same_parity = context.enhanced and previous.depth + 2 == depth < empties
        expected, previous = previous.score if same_parity else result.score, result
        alpha, beta = _aspiration_window(context, expected, depth, empties)
        while not is_raised(context.stop):
            result, score = _search_root(context, me, opp, root, depth, alpha, beta, result)
            if alpha < score < beta:
                break
            alpha, beta = _next_window(score, alpha, beta, depth, empties)
    if result.score == one_ply.score >= WIN:  # an Othello score does not say how soon the win is
        return RootResult(one_ply.move, result.score, result.depth)
    return result


@inline
def first_iteration(
    context: SearchContext, me: Bitboard, opp: Bitboard, params: RootParams
) -> RootResult:
    """Return the best move at one ply, whatever `params.depth` is."""
    length = popcount(legal(context.rules, me, opp))
    root = stack_buffer(CELLS, np.int64), stack_buffer(CELLS, np.int64), length
    return _order_root_moves(context, me, opp, params, root, False)


@inline
def _may_deepen(context: SearchContext, best_changed: bool) -> bool:
    deadline = context.deadlines.extended if best_changed else context.deadlines.soft
    return not is_raised(context.stop) and not is_past(deadline)


@inline
def _aspiration_window(
    context: SearchContext, expected: int, depth: int, empties: int
) -> tuple[int, int]:
    """Centre (alpha, beta) on `expected`; in the endgame, on the nearest even final score."""
    if depth >= empties:
        final = terminal_score(2 * round(strip_win_bonus(expected) / (2 * POINT)))
        return final - 1, final + 1
    # A window could shut out the safe moves, and leave one that the guard has penalised.
    if depth <= FIRST_DEPTH or is_proved(expected) or context.wipe_out_guard:
        return -INFINITY, INFINITY
    return expected - ASPIRATION_MARGIN, expected + ASPIRATION_MARGIN


@inline
def _next_window(score: int, alpha: int, beta: int, depth: int, empties: int) -> tuple[int, int]:
    """Return the window for a re-search after a fail high or low.

    An exact search moves it to the new bound, as MTD(f) does. Any other only widens it, because
    its re-searches may contradict each other.
    """
    if depth >= empties + EXACT_DEPTH_OFFSET:
        return score - 1, score + 1
    widening = 1 if depth >= empties else beta - alpha
    if score <= alpha:
        return max(score - widening, -INFINITY), beta
    return alpha, min(score + widening, INFINITY)


@inline
def _next_depth(
    context: SearchContext, params: RootParams, done: int, max_depth: int, empties: int
) -> int:
    """Choose the iteration after `done`, skipping those that cost more than they save."""
    if max_depth < empties:
        return min(max(done + 1, FIRST_DEPTH), max_depth)
    if done >= empties:
        return done + 1
    if params.timed:
        midgame_end = empties - ENDGAME_DEPTH_DISCOUNT - 1 if context.selective else empties - 1
    else:
        midgame_end = (
            empties - ENDGAME_DEPTH_DISCOUNT - 5 if context.selective else empties // 2 - 4
        )
    if done < midgame_end:
        return done + 1
    return empties if context.selective and empties > DIRECT_SOLVE_EMPTIES else max_depth


@inline
def _root_bonus(
    params: RootParams, context: SearchContext, me: Bitboard, opp: Bitboard, move: int
) -> int:
    """Return a root move's noise and flip bias, less any penalty for inviting a wipe-out."""
    new_me, new_opp = play(context.rules, me, opp, move)
    noise = i64(hash_pair(params.seed, u64(move)) >> 48) * params.eval_noise >> 16
    threat = wipe_out_threat(context.rules, new_me, new_opp) if context.wipe_out_guard else 0
    return noise + popcount(opp ^ new_me) * params.flip_bias - threat * WIPE_OUT_PENALTY


@inline
def _score_to_beat(best: int, best_bonus: int, bonus: int) -> int:
    """Return the score that a move with `bonus` must exceed to replace the best so far.

    A bonus counts in full between evaluations. Between proved scores it only breaks a tie.
    """
    if is_proved(best):
        return best - (bonus > best_bonus)
    return min(max(best + best_bonus - bonus, -WIN), WIN - 1)


@inline
def _order_root_moves(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    params: RootParams,
    root: RootMoves,
    sort: bool,
) -> RootResult:
    """Fill `root` with the moves by one-ply score and their bonuses, and return the best.

    Unless `sort` is set, only the best is put in its place.
    """
    moves, bonuses, length = root
    candidates, scores = legal(context.rules, me, opp), stack_buffer(CELLS, np.int64)
    for index in range(length):
        move = lsb(candidates)
        new_me, new_opp = play(context.rules, me, opp, move)
        score = scores[move] = -static_score(context, new_me, new_opp)
        bonus = bonuses[move] = _root_bonus(params, context, me, opp, move)
        moves[index] = pack_move(move, score + (bonus % POINT if is_proved(score) else bonus))
        candidates = clear_lsb(candidates)
    for index in range(length if sort else 1):
        pick_next(moves, index, length)
    move = moves[0] & MOVE_MASK
    return RootResult(move, scores[move], 1)


@inline
def _search_root(
    context: SearchContext,
    me: Bitboard,
    opp: Bitboard,
    root: RootMoves,
    depth: int,
    alpha: int,
    beta: int,
    result: RootResult,
) -> tuple[RootResult, int]:
    """Search every root move once. Each new best, by `_score_to_beat`, moves to the front.

    Returns the best result known, and the score or a bound on it outside the window.
    """
    moves, bonuses, length = root
    best, best_bonus = -INFINITY, 0
    for index in range(length):
        move = moves[index] & MOVE_MASK
        new_me, new_opp = play(context.rules, me, opp, move)
        bonus = bonuses[move]
        move_alpha = max(_score_to_beat(best, best_bonus, bonus), alpha) if best > alpha else alpha
        score = search_child(
            context, new_me, new_opp, depth, move_alpha, max(beta, move_alpha + 1), index > 0
        )
        if is_raised(context.stop):
            break
        if score > move_alpha:
            result, best, best_bonus = RootResult(move, score, depth), score, bonus
            for later in range(index, 0, -1):
                moves[later], moves[later - 1] = moves[later - 1], moves[later]
            if score >= beta:
                break
        elif best <= alpha:
            best = min(max(best, score), alpha)
    return result, best
