"""Self-play that labels each position with its lambda-return."""

import numpy as np

from othello_arena.games.rules import Rules, empty_count, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, clear_lsb, lsb, popcount
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.rng import RngState, uniform
from othello_arena.learning.common.td_self_play import (
    Episode,
    TdParams,
    lambda_returns,
    play_episode,
)
from othello_arena.learning.nnue.sgd import Samples
from othello_arena.search.alphabeta.context import SearchContext

LOPSIDED_SHARE = 0.04
"""Of games. Sound play never nears a wipe-out, and a search must still see one coming."""
FLIP_NOISE = 3.0
"""In discs: how far from the most or the fewest flips a lopsided opening's move may be."""
END_PLIES, END_SHARE = 5, 0.25
"""A game's first positions repeat and its last ones are solved, so only this share is kept."""


@kernel
def self_play(
    search: SearchContext,
    params: TdParams,
    games: int,
    episode: Episode,
    out: Samples,
    rng_state: RngState,
) -> int:
    """Play games, with `episode` as scratch space.

    Returns the number of samples written, which is at least one unless the search is stopped.
    """
    rules, count = search.rules, 0
    plies = empty_count(rules, params.start[0], params.start[1])
    for _game in range(games):
        start = params.start
        if uniform(rng_state) < LOPSIDED_SHARE:
            length = int(uniform(rng_state) * plies * 0.75)
            start = lopsided_opening(rules, start[0], start[1], length, rng_state)
        game = TdParams(
            start, params.alpha, params.td_lambda, params.epsilon, params.depth, params.exact
        )
        length, result = play_episode(search, game, episode, rng_state)
        if is_raised(search.stop):
            break
        lambda_returns(episode, length, result, params.td_lambda)
        for t in range(length):
            me, opp = episode.states[t, 0], episode.states[t, 1]
            empties = empty_count(rules, me, opp)
            kept = END_PLIES <= empties <= plies - END_PLIES or uniform(rng_state) < END_SHARE
            if kept or count == 0:
                out.boards[count, 0], out.boards[count, 1] = me, opp
                out.targets[count] = np.float32(episode.returns[t])
                count += 1
    return count


@inline
def lopsided_opening(
    rules: Rules, me: Bitboard, opp: Bitboard, plies: int, rng_state: RngState
) -> tuple[Bitboard, Bitboard]:
    """One side flips many discs and the other few. It stops early rather than leave no move."""
    greed = 1 if uniform(rng_state) < 0.5 else -1
    for _ply in range(plies):
        moves, best, best_after = legal(rules, me, opp), -np.inf, (me, opp)
        while moves:
            after = play(rules, me, opp, lsb(moves))
            appeal = greed * popcount(after[1]) + FLIP_NOISE * uniform(rng_state)
            if appeal > best:
                best, best_after = appeal, after
            moves = clear_lsb(moves)
        if legal(rules, best_after[0], best_after[1]) == EMPTY:
            break
        (me, opp), greed = best_after, -greed
    return me, opp
