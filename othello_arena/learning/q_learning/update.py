"""Tabular Q-learning. After a move `a` in state `s` brings reward `r` and the next turn `s'`:

    Q(s, a) += alpha * (r + gamma * max Q(s', a') - Q(s, a))

The reward is 1 for a win, -1 for a loss and otherwise 0. `update` is this rule, and `run_episodes`
the loop around it. `q_method.py` joins them to the rest of the program.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Rules, legal
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.rng import RngState, random_cell, uniform
from othello_arena.learning.common.episodes import LEARNER
from othello_arena.learning.common.transitions import (
    OWN_TURN,
    TERMINAL,
    THEIR_TURN,
    Transitions,
    advance,
)
from othello_arena.learning.q_learning.model import ABSENT, QTable, entry_for, greedy

LR_DECAY_POWER = 0.7
MAX_VISITS = 2**32 - 1


class QParams(NamedTuple):
    """The table in training, and the settings that its kernels need."""

    rules: Rules
    table: QTable
    visits: NDArray[np.uint32]
    """How often each entry was updated."""
    alpha: float
    settling: bool
    gamma: float
    backward: bool
    exploration: float
    exploration_span: int


class Update(NamedTuple):
    best_next: float
    target: float
    alpha: float
    before: float
    after: float


@inline
def update(params: QParams, seen: Transitions, row: int) -> Update:
    """The rule itself, for one transition. A full table learns no new moves."""
    table, rules = params.table, params.rules
    target, best = float(seen.rewards[row]), 0.0
    if seen.signs[row] != TERMINAL:
        best, _moves = greedy(table, rules, seen.next_states[row, 0], seen.next_states[row, 1])
        target += params.gamma * seen.signs[row] * best

    entry = entry_for(table, rules, seen.states[row, 0], seen.states[row, 1], seen.moves[row])
    if entry == ABSENT:
        return Update(best, target, 0.0, table.initial, table.initial)
    params.visits[entry] = visits = min(params.visits[entry] + 1, MAX_VISITS)
    alpha = max(visits**-LR_DECAY_POWER, params.alpha) if params.settling else params.alpha
    before = np.float64(table.values[entry])
    table.values[entry] = after = before + alpha * (target - before)
    return Update(best, target, alpha, before, after)


@inline
def epsilon(params: QParams, moves_played: int) -> float:
    spans = moves_played // params.exploration_span if params.exploration_span else 0
    return params.exploration / (1 + spans)


@kernel
def learn(params: QParams, seen: Transitions, length: int) -> Update:
    """Returns the last update."""
    last = Update(0.0, 0.0, 0.0, 0.0, 0.0)
    for row in range(length):
        last = update(params, seen, length - 1 - row if params.backward else row)
    return last


@kernel
def run_episodes(
    params: QParams,
    start: tuple[Bitboard, Bitboard],
    alone: bool,
    games: tuple[int, int],
    moves_played: int,
    episode: Transitions,
    rng_state: RngState,
) -> int:
    """Plays itself or Random, and learns after each game. Returns the new `moves_played`."""
    for game in range(*games):
        explores = epsilon(params, moves_played)
        length = _play_episode(params, start, alone, game % 2, explores, episode, rng_state)
        learn(params, episode, length)
        moves_played += length
    return moves_played


@inline
def _play_episode(
    params: QParams,
    start: tuple[Bitboard, Bitboard],
    alone: bool,
    seat: int,
    explores: float,
    episode: Transitions,
    rng_state: RngState,
) -> int:
    """Records the moves of the seats that learn. Returns how many there were."""
    (me, opp), rules, length = start, params.rules, 0
    my_last = their_last = ABSENT  # the rows that still wait for their next state
    while True:
        moves, learning = legal(rules, me, opp), alone or seat == LEARNER
        if learning and uniform(rng_state) >= explores:
            _best, moves = greedy(params.table, rules, me, opp)
        move = random_cell(moves, rng_state)
        if learning:
            _complete(episode, my_last, 0, me, opp, OWN_TURN)
            episode.states[length, 0], episode.states[length, 1] = me, opp
            episode.moves[length], my_last, length = move, length, length + 1

        me, opp, sign, reward = advance(rules, me, opp, move)
        if sign == TERMINAL:
            _complete(episode, my_last, reward, me, opp, TERMINAL)
            _complete(episode, their_last, -reward, me, opp, TERMINAL)
            return length
        if sign == THEIR_TURN:
            seat, my_last, their_last = 1 - seat, their_last, my_last


@inline
def _complete(
    episode: Transitions, row: int, reward: int, me: Bitboard, opp: Bitboard, sign: int
) -> None:
    if row != ABSENT:
        episode.rewards[row], episode.signs[row] = reward, sign
        episode.next_states[row, 0], episode.next_states[row, 1] = me, opp
