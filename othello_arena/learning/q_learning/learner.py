"""Tabular Q-learning with an epsilon-greedy policy.

    Q(s, a) += alpha * (r + gamma * max Q(s', a') - Q(s, a))

r is 1 for a win, -1 for a loss and otherwise 0. s' is the same side's next turn, so the opponent's
reply is part of the environment, and every Q is for the side to move.

From Watkins and Dayan, "Q-learning" (1992). Departures: an episode's updates are made after it
ends, by default last move first; and by default Q is kept for afterstates (model.py).
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import CELLS, Rules, legal
from othello_arena.jit.bitboard import Bitboard, u64
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.rng import RngState, random_cell, seed_rng, uniform
from othello_arena.learning.common.episodes import AGENT, EpisodeCollector, Rewards
from othello_arena.learning.common.transitions import (
    OWN_TURN,
    TERMINAL,
    THEIR_TURN,
    Transitions,
    advance,
)
from othello_arena.learning.learner import StepContext, StepResult
from othello_arena.learning.q_learning.growing_table import GrowingTable
from othello_arena.learning.q_learning.model import ABSENT, QTable, entry_for, greedy
from othello_arena.learning.q_learning.player import QTablePlayer
from othello_arena.learning.q_learning.settings import QSettings
from othello_arena.learning.q_learning.slow_motion import UpdateTerms, traced_updates
from othello_arena.learning.trace import Trace
from othello_arena.players.alphabeta_player import SearchLimits
from othello_arena.storage.model_file import Tensors
from othello_arena.storage.names import name_key

LR_DECAY_POWER = 0.7
"""With decay, alpha = max(visits ** -LR_DECAY_POWER, the learning rate) for each entry."""
MAX_VISITS = 2**32 - 1
WORK_PER_STEP = 1 << 21
"""Episodes in one step, times the square of the board's cell count."""
NO_ROW = -1


class QParams(NamedTuple):
    """The table in training, and the settings that the kernels need."""

    rules: Rules
    table: QTable
    visits: NDArray[np.uint32]
    """The number of updates to each entry."""
    alpha: float
    decay_alpha: bool
    gamma: float
    backward: bool
    epsilon: float
    epsilon_span: int


@inline
def q_update(params: QParams, transitions: Transitions, row: int) -> UpdateTerms:
    """Move Q(s, a) toward its TD target, for one transition."""
    table, rules = params.table, params.rules
    states, moves, rewards, next_states, signs = transitions
    target, max_next_q = float(rewards[row]), 0.0
    if signs[row] != TERMINAL:
        max_next_q, _moves = greedy(table, rules, next_states[row, 0], next_states[row, 1])
        target += params.gamma * signs[row] * max_next_q

    entry = entry_for(table, rules, states[row, 0], states[row, 1], moves[row])
    if entry == ABSENT:  # the table is full
        return UpdateTerms(max_next_q, target, 0.0, table.initial, table.initial)
    params.visits[entry] = visits = min(params.visits[entry] + 1, MAX_VISITS)
    alpha = max(visits**-LR_DECAY_POWER, params.alpha) if params.decay_alpha else params.alpha
    q = np.float64(table.values[entry])
    table.values[entry] = new_q = q + alpha * (target - q)
    return UpdateTerms(max_next_q, target, alpha, q, new_q)


@kernel
def learn(params: QParams, transitions: Transitions, count: int) -> UpdateTerms:
    """Update from the first `count` transitions. Returns the terms of the last update."""
    terms = UpdateTerms(0.0, 0.0, 0.0, 0.0, 0.0)
    for row in range(count):
        terms = q_update(params, transitions, count - 1 - row if params.backward else row)
    return terms


@kernel
def run_episodes(
    params: QParams,
    start: tuple[Bitboard, Bitboard],
    self_play: bool,
    episodes: tuple[int, int],
    moves_played: int,
    buffer: Transitions,
    rng_state: RngState,
) -> int:
    """Play a range of episodes, and learn after each. Returns the new `moves_played`.

    The opponent is the agent itself, or else Random, who moves first in the odd episodes.
    """
    for episode in range(*episodes):
        epsilon = epsilon_after(params, moves_played)
        length = _play_episode(params, start, self_play, episode % 2, epsilon, buffer, rng_state)
        learn(params, buffer, length)
        moves_played += length
    return moves_played


@inline
def epsilon_after(params: QParams, moves_played: int) -> float:
    """Return epsilon / (1 + moves_played // span). With a span of 0, epsilon is constant."""
    spans = moves_played // params.epsilon_span if params.epsilon_span else 0
    return params.epsilon / (1 + spans)


@inline
def _play_episode(
    params: QParams,
    start: tuple[Bitboard, Bitboard],
    self_play: bool,
    seat: int,
    epsilon: float,
    out: Transitions,
    rng_state: RngState,
) -> int:
    """Play one game with `seat` to move. Writes the agent's transitions, and returns how many."""
    (me, opp), rules, length = start, params.rules, 0
    my_row = opp_row = NO_ROW  # each side's last transition, which still lacks its r and s'
    while True:
        moves, is_agent = legal(rules, me, opp), self_play or seat == AGENT
        if is_agent and uniform(rng_state) >= epsilon:
            _max_q, moves = greedy(params.table, rules, me, opp)
        move = random_cell(moves, rng_state)
        if is_agent:
            _complete_transition(out, my_row, 0, me, opp, OWN_TURN)
            out.states[length, 0], out.states[length, 1] = me, opp
            out.moves[length], my_row, length = move, length, length + 1

        me, opp, sign, reward = advance(rules, me, opp, move)
        if sign == TERMINAL:
            _complete_transition(out, my_row, reward, me, opp, TERMINAL)
            _complete_transition(out, opp_row, -reward, me, opp, TERMINAL)
            return length
        if sign == THEIR_TURN:
            seat, my_row, opp_row = 1 - seat, opp_row, my_row


@inline
def _complete_transition(
    out: Transitions, row: int, reward: int, me: Bitboard, opp: Bitboard, sign: int
) -> None:
    if row != NO_ROW:
        out.rewards[row], out.signs[row] = reward, sign
        out.next_states[row, 0], out.next_states[row, 1] = me, opp


class QLearner:
    def __init__(
        self,
        game: Game,
        settings: QSettings,
        _rng: np.random.Generator,
        reward: Rewards | None = None,
    ) -> None:
        self._game, self._settings = game, settings
        self._collector = EpisodeCollector(game, settings.opponent, reward)
        self._q = GrowingTable(game, settings)
        self._moves_played = 0

    def step(self, context: StepContext) -> StepResult:
        context.cancel.check()
        cells, self_play = len(self._game.cells), self._collector.opponent is None
        # Only these opponents play inside the kernel, where learning follows every episode.
        in_kernel = self_play or name_key(self._settings.opponent) == "random"
        in_kernel &= self._collector.reward is None
        max_episodes = WORK_PER_STEP // cells**2 if in_kernel else self._collector.max_episodes
        episodes = 1 if context.traced else min(max_episodes, context.rounds_left)
        self._q.reserve(episodes * cells)
        params = self._params()

        trace: Trace = ()
        if in_kernel and not context.traced:
            self._moves_played = run_episodes(
                params,
                (u64(self._game.start.me), u64(self._game.start.opp)),
                self_play,
                (context.rounds, context.rounds + episodes),
                self._moves_played,
                Transitions.zeros(CELLS),
                seed_rng(context.rng),
            )
        else:
            trace = self._run_batch(params, episodes, context)
        entries, epsilon = float(params.table.size[0]), epsilon_after(params, self._moves_played)
        return StepResult(episodes, episodes, {"entries": entries, "epsilon": epsilon}, trace)

    def _run_batch(self, params: QParams, episodes: int, context: StepContext) -> Trace:
        """Play episodes side by side against any opponent, and then learn from them all."""
        agent = QTablePlayer(self._game, params.table, SearchLimits(depth=1))
        starts = boards_of(self._game.start).repeat(episodes, axis=0)
        epsilon = epsilon_after(params, self._moves_played)
        transitions = self._collector.play(agent, epsilon, starts, context)
        self._moves_played += len(transitions.moves)
        if context.traced:
            update = partial(learn, params, count=1)
            return tuple(traced_updates(transitions, update, agent, self._settings, context))
        learn(params, transitions, len(transitions.moves))
        return ()

    def _params(self) -> QParams:
        settings = self._settings
        return QParams(
            self._game.rules,
            self._q.table,
            self._q.visits,
            alpha=settings.learning_rate,
            decay_alpha=settings.settling,
            gamma=settings.discount,
            backward=settings.backward,
            epsilon=settings.exploration,
            epsilon_span=settings.exploration_span,
        )

    def snapshot(self) -> QTable:
        return self._q.table.snapshot()

    def state(self) -> Tensors:
        return self._q.state() | self._collector.state() | {"moves": np.array([self._moves_played])}

    def restore(self, state: Tensors) -> None:
        self._collector.restore(state)
        self._q.restore(state)
        self._moves_played = max(validate_tensor(state, "moves", np.int64, (1,)).item(), 0)
