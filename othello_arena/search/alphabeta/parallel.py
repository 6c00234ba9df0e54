"""Python's entry points to the search: a batch of positions, or one on several threads."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT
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
    first_iteration,
    iterative_deepening,
)
from othello_arena.search.alphabeta.probcut import EXACT_DEPTH_OFFSET
from othello_arena.search.alphabeta.pvs import negamax
from othello_arena.search.alphabeta.score import WIN
from othello_arena.search.alphabeta.transposition import INFINITY


class SearchResult(NamedTuple):
    best: RootResult
    nodes: int
    """The total of all threads."""


def search_batch(context: SearchContext, boards: Boards, params: RootParams) -> NDArray[np.int64]:
    """Search each position in turn. Returns [positions, 3]: move, score and depth."""
    results = np.empty((len(boards), len(RootResult._fields)), np.int64)
    search_into(context, boards, params, results, deepening(params))
    return results


def deepening(params: RootParams) -> Literal[True] | None:
    """Return `search_into`'s last argument: None if the search ends after its first ply."""
    return None if params.depth == 1 and not (params.exact or params.timed) else True


def search_parallel(
    contexts: list[SearchContext], board: Boards, params: RootParams, stop: Cancel
) -> SearchResult:
    """Search one position with a thread for each context, sharing the work by ABDADA.

    The first thread to finish raises `stop`. If none finishes, the deepest result counts.
    """
    finished: list[RootResult] = []

    def work(thread: int) -> RootResult:
        result = RootResult(*search_batch(contexts[thread], board, params)[0].tolist())
        if not stop.cancelled:
            finished.append(result)
            stop.cancel()
        return result

    results = in_parallel(work, len(contexts))
    best = finished[0] if finished else max(results, key=lambda result: result.depth)
    return SearchResult(best, sum(int(context.nodes[0]) for context in contexts))


@kernel
def search_into(
    context: SearchContext,
    boards: Boards,
    params: RootParams,
    results: NDArray[np.int64],
    deepen: Literal[True] | None,
) -> None:
    """As `search_batch`. With `deepen` None, Numba leaves the search out, and is ready sooner."""
    for row in range(len(boards)):
        seed = hash_pair(params.seed, u64(row))
        row_params = RootParams(
            params.depth, params.exact, params.eval_noise, params.flip_bias, seed, params.timed
        )
        me, opp = boards[row, 0], boards[row, 1]
        if deepen is None:
            result = first_iteration(reference(context), me, opp, row_params)
        else:
            result = iterative_deepening(reference(context), me, opp, row_params)
        results[row, 0], results[row, 1], results[row, 2] = result


def score_each_move(
    context: SearchContext, boards: Boards, depth: int, exact: int, scores: NDArray[np.float32]
) -> None:
    """Multi-PV: write each legal move's full-window score, in points, to scores[row, cell]."""
    rank_each_move(context, boards, depth, exact, scores)
    scores[:] = without_win_bonus(scores)


def without_win_bonus(ranks: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.fmod(ranks, np.float32(WIN / POINT))


@kernel
def rank_each_move(
    context: SearchContext, boards: Boards, depth: int, exact: int, scores: NDArray[np.float32]
) -> None:
    """As `score_each_move`, but proved wins and losses keep their bonus, so they sort apart."""
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        empties = empty_count(context.rules, me, opp)
        solving_depth = empties + (EXACT_DEPTH_OFFSET if context.selective else 0)
        solving = empties <= exact or depth >= solving_depth
        plies = empties + EXACT_DEPTH_OFFSET if solving else depth
        moves, infinity = legal(context.rules, me, opp), i64(INFINITY)
        while moves:
            new_me, new_opp = play(context.rules, me, opp, lsb(moves))
            score = -negamax(reference(context), new_me, new_opp, plies - 1, -infinity, infinity)
            scores[row, lsb(moves)] = score / POINT
            moves = clear_lsb(moves)
