"""Runs the search from Python: on a batch of positions, or on one with several threads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Boards, empty_count, legal, play
from othello_arena.jit.bitboard import i64, lowest_cell, mix, u64, without_lowest
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.jit.threads import in_parallel
from othello_arena.search.alphabeta.context import Search
from othello_arena.search.alphabeta.iterative_deepening import Choice, Goal, best_move
from othello_arena.search.alphabeta.probcut import PROOF
from othello_arena.search.alphabeta.pvs import negamax
from othello_arena.search.alphabeta.score import points
from othello_arena.search.alphabeta.transposition import INFINITY


class Result(NamedTuple):
    choice: Choice
    nodes: int


def search_each(search: Search, boards: Boards, goal: Goal) -> NDArray[np.int64]:
    """A row of the fields of a Choice for each position."""
    choices = np.empty((len(boards), len(Choice._fields)), np.int64)
    _search_each(search, boards, goal, choices)
    return choices


def search_together(searches: list[Search], board: Boards, goal: Goal, stop: Cancel) -> Result:
    """All threads run the same search, and keep out of each other's way through shared tables.

    The first to finish raises `stop`.
    """
    finished: list[Choice] = []

    def work(thread: int) -> Choice:
        choice = Choice(*search_each(searches[thread], board, goal)[0].tolist())
        if not stop.cancelled:
            finished.append(choice)
            stop.cancel()
        return choice

    choices = in_parallel(work, len(searches))
    choice = finished[0] if finished else max(choices, key=lambda choice: choice.depth)
    return Result(choice, sum(int(search.nodes[0]) for search in searches))


@kernel
def _search_each(search: Search, boards: Boards, goal: Goal, choices: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        seed = mix(goal.seed, u64(row))
        own_goal = Goal(goal.depth, goal.exact, goal.whim, goal.greed, seed, goal.hurried)
        choice = best_move(reference(search), boards[row, 0], boards[row, 1], own_goal)
        choices[row, 0], choices[row, 1], choices[row, 2] = choice


@kernel
def score_each_move(
    search: Search, boards: Boards, depth: int, exact: int, scores: NDArray[np.float32]
) -> None:
    """Fills in, by position and cell, the points that each legal move leads to."""
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        empties = empty_count(search.rules, me, opp)
        proving = empties <= exact or depth >= empties + (PROOF if search.selective else 0)
        reach = empties + PROOF if proving else depth
        moves, widest = legal(search.rules, me, opp), i64(INFINITY)
        while moves:
            new_me, new_opp = play(search.rules, me, opp, lowest_cell(moves))
            score = -negamax(reference(search), new_me, new_opp, reach - 1, -widest, widest)
            scores[row, lowest_cell(moves)] = points(score)
            moves = without_lowest(moves)
