"""Epsilon-greedy self-play by alpha-beta search, and the lambda-returns of its positions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import CELLS, Boards, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, i64
from othello_arena.jit.compiler import inline, spliced
from othello_arena.jit.memory import reference
from othello_arena.jit.rng import RngState, random_cell, uniform
from othello_arena.learning.common.td_targets import score_to_target
from othello_arena.search.alphabeta.context import SearchContext
from othello_arena.search.alphabeta.iterative_deepening import RootParams, iterative_deepening
from othello_arena.search.alphabeta.score import terminal_score

OPENING_PLIES, OPENING_EPSILON = 8, 0.7


class TdParams(NamedTuple):
    start: tuple[Bitboard, Bitboard]
    alpha: float
    td_lambda: float
    epsilon: float
    depth: int
    exact: int


class Episode(NamedTuple):
    """One game, a row a move. Values are in points, for the side to move in that row."""

    states: Boards
    search_values: NDArray[np.float64]
    greedy: NDArray[np.bool_]
    """Whether the move played was the search's choice."""
    signs: NDArray[np.int8]
    """-1 if the other side moves next, and 1 if it has to pass."""
    returns: NDArray[np.float64]

    @classmethod
    def zeros(cls) -> Episode:
        return cls(
            np.zeros((CELLS, 2), np.uint64),
            np.zeros(CELLS),
            np.zeros(CELLS, np.bool_),
            np.zeros(CELLS, np.int8),
            np.zeros(CELLS),
        )


@inline
def lambda_returns(episode: Episode, length: int, result: float, td_lambda: float) -> None:
    """Fill `episode.returns`. `result` is for the side to move in the final position."""
    next_return = result
    for t in range(length - 1, -1, -1):
        # As in Watkins's Q(lambda): what follows an exploratory move says nothing of best play.
        cut_lambda = td_lambda if episode.greedy[t] else 0.0
        bootstrap = (1 - cut_lambda) * episode.search_values[t]
        episode.returns[t] = next_return = bootstrap + cut_lambda * episode.signs[t] * next_return


@spliced
def play_episode(
    search: SearchContext, params: TdParams, episode: Episode, rng_state: RngState
) -> tuple[int, float]:
    """Play one epsilon-greedy game. Returns its length, and its result for `lambda_returns`."""
    (me, opp), rules, t = params.start, search.rules, 0
    while legal(rules, me, opp) != EMPTY:
        root = RootParams(params.depth, params.exact, i64(0), i64(0), EMPTY, False)
        best = iterative_deepening(reference(search), me, opp, root)
        move = best.move
        if uniform(rng_state) < _epsilon(params, t, best.score):
            move = random_cell(legal(rules, me, opp), rng_state)
        episode.states[t, 0], episode.states[t, 1] = me, opp
        episode.search_values[t] = score_to_target(rules, best.score)
        episode.greedy[t], episode.signs[t] = move == best.move, -1

        me, opp = play(rules, me, opp, move)
        if legal(rules, me, opp) == EMPTY and can_pass(rules, me, opp):
            me, opp, episode.signs[t] = opp, me, 1
        t += 1
    return t, score_to_target(rules, terminal_score(final_score(rules, me, opp)))


@inline
def _epsilon(params: TdParams, ply: int, score: int) -> float:
    """After the opening only the side that leads explores, which keeps games close."""
    if ply < OPENING_PLIES:
        return OPENING_EPSILON
    return 2 * params.epsilon if score > 0 else 0.0


def scheduled(schedule: dict[int, int], games: int) -> int:
    """Look up the value in force. The keys are the games from which each one holds."""
    return schedule[max(start for start in schedule if start <= games)]
