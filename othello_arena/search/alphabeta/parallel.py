"""Runs the search from Python: on a batch of positions, or on one with several threads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Boards, empty_count, legal, play
from othello_arena.jit.bitboard import clear_lsb, hash_pair, i64, lsb, u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.jit.threads import in_parallel
from othello_arena.search.alphabeta.context import SearchContext
from othello_arena.search.alphabeta.iterative_deepening import (
    RootParams,
    RootResult,
    iterative_deepening,
)
from othello_arena.search.alphabeta.probcut import EXACT_DEPTH_OFFSET
from othello_arena.search.alphabeta.pvs import negamax
from othello_arena.search.alphabeta.score import points
from othello_arena.search.alphabeta.transposition import INFINITY


class SearchResult(NamedTuple):
    choice: RootResult
    nodes: int


def search_batch(context: SearchContext, boards: Boards, params: RootParams) -> NDArray[np.int64]:
    """A row of the fields of a Choice for each position."""
    choices = np.empty((len(boards), len(RootResult._fields)), np.int64)
    _search_batch(context, boards, params, choices)
    return choices


def search_parallel(
    contexts: list[SearchContext], board: Boards, params: RootParams, stop: Cancel
) -> SearchResult:
    """All threads run the same search, and keep out of each other's way through shared tables.

    The first to finish raises `stop`.
    """
    finished: list[RootResult] = []

    def work(thread: int) -> RootResult:
        choice = RootResult(*search_batch(contexts[thread], board, params)[0].tolist())
        if not stop.cancelled:
            finished.append(choice)
            stop.cancel()
        return choice

    choices = in_parallel(work, len(contexts))
    choice = finished[0] if finished else max(choices, key=lambda choice: choice.depth)
    return SearchResult(choice, sum(int(context.nodes[0]) for context in contexts))


@kernel
def _search_batch(
    context: SearchContext, boards: Boards, params: RootParams, choices: NDArray[np.int64]
) -> None:
    for row in range(len(boards)):
        seed = hash_pair(params.seed, u64(row))
        own_params = RootParams(
            params.depth, params.exact, params.eval_noise, params.flip_bias, seed, params.timed
        )
        choice = iterative_deepening(reference(context), boards[row, 0], boards[row, 1], own_params)
        choices[row, 0], choices[row, 1], choices[row, 2] = choice


@kernel
def score_each_move(
    context: SearchContext, boards: Boards, depth: int, exact: int, scores: NDArray[np.float32]
) -> None:
    """Fills in, by position and cell, the points that each legal move leads to."""
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        empties = empty_count(context.rules, me, opp)
        proving = empties <= exact or depth >= empties + (
            EXACT_DEPTH_OFFSET if context.selective else 0
        )
        reach = empties + EXACT_DEPTH_OFFSET if proving else depth
        moves, widest = legal(context.rules, me, opp), i64(INFINITY)
        while moves:
            new_me, new_opp = play(context.rules, me, opp, lsb(moves))
            score = -negamax(reference(context), new_me, new_opp, reach - 1, -widest, widest)
            scores[row, lsb(moves)] = points(score)
            moves = clear_lsb(moves)
