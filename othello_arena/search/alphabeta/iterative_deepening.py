"""The top of the search: picks a move by looking deeper and deeper."""

from typing import NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.rules import CELLS, empty_count, legal, play
from othello_arena.jit.bitboard import NONE, Bits, count, i64, lowest_cell, mix, u64, without_lowest
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline, spliced
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import Search
from othello_arena.search.alphabeta.probcut import ENDING_DISCOUNT, PROOF
from othello_arena.search.alphabeta.pvs import static_score, try_move
from othello_arena.search.alphabeta.score import as_guess, certain
from othello_arena.search.alphabeta.transposition import INFINITY
from othello_arena.search.move_list import MOVE_BITS, MOVE_MASK, MoveList, ranked, take_next

TO_THE_END = CELLS + PROOF
"""A depth that solves any position."""
FIRST_DEPTH = 4
QUICK_PROOF_EMPTIES = 17
"""Up to here a proof is cheaper than a selective look at the ending first."""
ASPIRATION = 3 * POINT // 2


class Goal(NamedTuple):
    depth: int
    exact: int = 0
    """From this many empty cells on, it searches to the end whatever the depth."""
    whim: int = 0
    """Each move gets a random bonus below this, so that play varies among moves that close."""
    greed: int = 0
    """And this much for each disc that it flips, which is how beginners go wrong."""
    seed: Bits = NONE
    hurried: bool = False
    """Whether the search may be stopped, so that early answers are worth their cost."""


class Choice(NamedTuple):
    move: int
    score: int
    depth: int


@spliced
def best_move(search: Search, me: Bits, opp: Bits, goal: Goal) -> Choice:
    """Searches to the goal's depth, or until stopped. `me` has a move."""
    empties = empty_count(search.rules, me, opp)
    last = goal.depth if empties > max(goal.depth, goal.exact) else empties + PROOF
    moves = stack_buffer(CELLS, np.int64)
    choice, length = _glance(search, me, opp, goal, moves, last > 1)
    while choice.depth < last and not is_raised(search.wrap_up):
        depth = _next_depth(search, goal, choice.depth, last, empties)
        alpha, beta = _first_window(choice.score, depth, empties)
        while not is_raised(search.stop):
            choice, score = _root(search, me, opp, goal, moves, length, depth, alpha, beta, choice)
            if alpha < score < beta:
                break
            alpha, beta = _next_window(score, alpha, beta, depth, empties)
    return choice


@inline
def _first_window(expected: int, depth: int, empties: int) -> tuple[int, int]:
    """A narrow window around the last score prunes more, and is usually right."""
    if depth >= empties:
        final = certain(2 * round(as_guess(expected) / (2 * POINT)))
        return final - 1, final + 1
    if depth <= FIRST_DEPTH or expected != as_guess(expected):
        return -INFINITY, INFINITY
    return expected - ASPIRATION, expected + ASPIRATION


@inline
def _next_window(score: int, alpha: int, beta: int, depth: int, empties: int) -> tuple[int, int]:
    """A proof's window follows its bound. Any other only grows, as its passes may disagree."""
    if depth >= empties + PROOF:
        return score - 1, score + 1
    slack = 1 if depth >= empties else beta - alpha
    if score <= alpha:
        return max(score - slack, -INFINITY), beta
    return alpha, min(score + slack, INFINITY)


@inline
def _next_depth(search: Search, goal: Goal, done: int, last: int, empties: int) -> int:
    if last < empties:
        return min(max(done + 1, FIRST_DEPTH), last)
    if done >= empties:
        return done + 1
    if goal.hurried:
        warm_up = empties - ENDING_DISCOUNT - 1 if search.selective else empties - 1
    else:
        warm_up = empties - ENDING_DISCOUNT - 5 if search.selective else empties // 2 - 4
    if done < warm_up:
        return done + 1
    return empties if search.selective and empties > QUICK_PROOF_EMPTIES else last


@inline
def _bonus(goal: Goal, search: Search, me: Bits, opp: Bits, move: int) -> int:
    flipped = count(opp ^ play(search.rules, me, opp, move)[0])
    return (i64(mix(goal.seed, u64(move)) >> 48) * goal.whim >> 16) + flipped * goal.greed


@inline
def _glance(
    search: Search, me: Bits, opp: Bits, goal: Goal, moves: MoveList, sort: bool
) -> tuple[Choice, int]:
    """Lists the moves from best to worst at one ply."""
    cells, length = legal(search.rules, me, opp), 0
    while cells:
        move = lowest_cell(cells)
        new_me, new_opp = play(search.rules, me, opp, move)
        moves[length] = ranked(
            move, _bonus(goal, search, me, opp, move) - static_score(search, new_me, new_opp)
        )
        length += 1
        cells = without_lowest(cells)
    for taken in range(length if sort else 1):
        take_next(moves, taken, length)
    move = moves[0] & MOVE_MASK
    return Choice(move, (moves[0] >> MOVE_BITS) - _bonus(goal, search, me, opp, move), 1), length


@spliced
def _root(
    search: Search,
    me: Bits,
    opp: Bits,
    goal: Goal,
    moves: MoveList,
    length: int,
    depth: int,
    alpha: int,
    beta: int,
    choice: Choice,
) -> tuple[Choice, int]:
    """One pass over the moves, which brings each new best to the front.

    Returns the best choice known, and the score or a bound on it outside the window.
    """
    best, best_bonus = -INFINITY, 0
    for index in range(length):
        move = moves[index] & MOVE_MASK
        new_me, new_opp = play(search.rules, me, opp, move)
        bonus = _bonus(goal, search, me, opp, move)
        floor = max(best + best_bonus - bonus, alpha) if best > alpha else alpha
        score = try_move(search, new_me, new_opp, depth, floor, max(beta, floor + 1), index > 0)
        if is_raised(search.stop):
            break
        if score > floor:
            choice, best, best_bonus = Choice(move, score, depth), score, bonus
            for later in range(index, 0, -1):
                moves[later], moves[later - 1] = moves[later - 1], moves[later]
            if score >= beta:
                break
        elif best <= alpha:
            best = min(max(best, score), alpha)
    return choice, best
