"""Deep Q-learning: Q-learning with a network in place of the table.

It plays epsilon-greedy games into a replay memory, draws batches from that at random, and moves
Q(s, a) toward `r + gamma * max Q(s', a')`. The maximum is over legal moves, and comes from an older
copy of the network, so that the target holds still.
"""

import math

import numpy as np
import torch
from numpy.typing import NDArray

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import actions
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.jit.threads import thread_count
from othello_arena.learning.common.device import training_device
from othello_arena.learning.common.episodes import EpisodeCollector
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.learning.common.torch_state import adam, copied_out, copy_in, named
from othello_arena.learning.common.transitions import (
    TERMINAL,
    Transitions,
    all_action_transitions,
    augment,
)
from othello_arena.learning.dqn.model import QNetworkWeights
from othello_arena.learning.dqn.network import QNetwork
from othello_arena.learning.dqn.player import DqnPlayer
from othello_arena.learning.dqn.settings import DqnSettings
from othello_arena.learning.learner import DivergedError, StepContext, StepResult
from othello_arena.storage.model_file import Tensors

SAMPLES_PER_STEP = 1024
"""On a board of 25 cells; fewer on a larger one."""
USEFUL_THREADS = 4
"""Batches are too small to keep more busy."""
DIVERGED_LOSS = 1000.0
"""Every true Q lies between -1 and 1."""


class DqnLearner:
    def __init__(self, game: Game, settings: DqnSettings, rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._collector = EpisodeCollector(game, settings.opponent)
        self._replay = ReplayBuffer(Transitions.zeros(settings.replay))
        self._moves_played = self._updates = 0

        later = [settings.channels] * (settings.convolutions - 1)
        widths = [settings.channels // 2, *later, settings.hidden]
        net = QNetworkWeights.random(game, widths, settings.normalise, rng)
        device = training_device(settings.gpu)
        self._online = QNetwork(game, net, device, settings.dueling)
        self._target = QNetwork(game, net, device, settings.dueling)
        self._optimiser = adam(self._online.parameters)

    def step(self, context: StepContext) -> StepResult:
        settings = self._settings
        torch.set_num_threads(settings.threads or min(max(thread_count(0) - 1, 1), USEFUL_THREADS))
        rate = settings.learning_rate * (1.01 - context.progress if settings.cooling else 1)
        self._optimiser.param_groups[0]["lr"] = rate
        epsilon = max(settings.exploration_decay**self._moves_played, settings.exploration)

        episodes, updates_before = self._episodes_per_step(context), self._updates_due()
        self._play(episodes, epsilon, context)
        losses = [self._update(context) for _update in range(self._updates_due() - updates_before)]
        metrics = {"loss": sum(losses) / len(losses)} if losses else {}
        return StepResult(episodes, episodes, metrics | {"epsilon": epsilon})

    def _play(self, episodes: int, epsilon: float, context: StepContext) -> None:
        plies = 2 * context.rng.integers(self._settings.opening // 2 + 1, size=episodes)
        starts = random_positions(self._game, episodes, plies, context.rng)
        seen = self._collector.play(DqnPlayer(self._online), epsilon, starts, context)
        self._moves_played += len(seen.moves)
        if self._settings.every_move:  # then a second visit to a position has nothing to add
            seen = seen.take(np.unique(seen.states, axis=0, return_index=True)[1])
        self._replay.add(seen)

    def _update(self, context: StepContext) -> float:
        """One step of gradient descent. Returns the loss."""
        context.cancel.check()
        settings = self._settings
        batch = self._replay.sample(settings.batch, context.rng)
        if settings.mirror:
            augment(self._game, batch, context.rng)
        states, origins = batch.states, np.arange(settings.batch)
        if settings.every_move:
            origins, batch = all_action_transitions(self._game, states)

        q = self._online(states)[origins, actions(self._game)[batch.moves]]
        loss = (q - q.new_tensor(self.td_targets(batch))).square().mean()
        if not loss.item() < DIVERGED_LOSS:
            raise DivergedError
        self._optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimiser.step()

        self._updates += 1
        if self._updates % settings.target_period == 0:
            self._target.copy_from(self._online)
        return loss.item()

    def td_targets(self, batch: Transitions) -> NDArray[np.float32]:
        targets, going = batch.rewards.astype(np.float32), batch.signs != TERMINAL
        best = np.nanmax(self._target.legal_q(batch.next_states[going]), axis=1)
        targets[going] += self._settings.discount * batch.signs[going] * best
        return targets

    def _updates_due(self) -> int:
        settings = self._settings
        moves = max(self._moves_played - settings.warm_up, 0)
        return math.ceil(moves * settings.reuse / settings.batch)

    def _episodes_per_step(self, context: StepContext) -> int:
        moves_per_game = (
            self._moves_played / context.rounds if context.rounds else len(self._game.cells)
        )
        samples = SAMPLES_PER_STEP * 25 / len(self._game.cells)
        wanted = round(samples / (self._settings.reuse * max(moves_per_game, 1)))
        return max(min(wanted, self._collector.most_games, context.rounds_left), 1)

    def snapshot(self) -> QNetworkWeights:
        return self._online.snapshot()

    def state(self) -> Tensors:
        learned = copied_out(self._learned())
        counts = np.array([self._moves_played, self._updates], np.int64)
        return learned | self._replay.state() | {"counts": counts, "design": self._design()}

    def restore(self, state: Tensors) -> None:
        if not np.array_equal(validate_tensor(state, "design", np.int64, (None,)), self._design()):
            raise ValueError(_("the network's shape cannot change"))
        copy_in(self._learned(), state)
        if not np.isin(self._replay.restore(state).moves, self._game.cells).all():
            raise ValueError("a remembered move is off the board")
        counts = validate_tensor(state, "counts", np.int64, (2,)).clip(0)
        self._moves_played, self._updates = counts.tolist()

    def _design(self) -> NDArray[np.int64]:
        """What the shapes of the tensors do not tell."""
        settings = self._settings
        return np.array([settings.convolutions, settings.normalise, settings.dueling], np.int64)

    def _learned(self) -> dict[str, torch.Tensor]:
        online, target = self._online.parameters, self._target.parameters
        return named(self._optimiser, online=online, target=target)
