"""Deep Q-learning (DQN): Q-learning with a neural network in place of the table.

    1. Play epsilon-greedy episodes, and add their transitions (s, a, r, s') to the replay buffer.
    2. Sample a minibatch, and take a gradient step on the mean of (Q(s, a) - y) ** 2,
       where y = r + gamma * max Q_target(s', a').
    3. Every `target_period` updates, copy the online network to the target network.

From Mnih et al., "Human-level control through deep reinforcement learning" (2015). Departures:
illegal moves are masked, the optimiser is Adam, the error is not clipped, and updates follow a
batch of whole episodes. With `every_move`, the rules expand each sampled state into all its moves,
so learning is no longer model-free, and s' is usually the opponent's turn.
"""

import math
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray

from othello_arena.arena.start_lines import random_positions
from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import Model, validate_tensor
from othello_arena.games.encoding import actions
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import _
from othello_arena.jit.threads import thread_count
from othello_arena.learning.common.columns import take
from othello_arena.learning.common.device import training_device
from othello_arena.learning.common.episodes import MAX_REWARD, EpisodeCollector, Rewards
from othello_arena.learning.common.optimisers import adam
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.learning.common.settings import require_unchanged
from othello_arena.learning.common.torch_state import (
    TorchTensors,
    copy_in,
    copy_out,
    numbered,
    optimiser_tensors,
)
from othello_arena.learning.common.transitions import (
    TERMINAL,
    TRANSITION_TENSORS,
    Transitions,
    all_action_transitions,
    augment,
)
from othello_arena.learning.dqn.graph import GRAPH
from othello_arena.learning.dqn.model import QNetworkWeights
from othello_arena.learning.dqn.network import QFunction
from othello_arena.learning.dqn.own_network import OwnNetwork, OwnQFunction
from othello_arena.learning.dqn.player import DqnPlayer
from othello_arena.learning.dqn.settings import DqnSettings
from othello_arena.learning.dqn.slow_motion import traced_update
from othello_arena.learning.learner import DivergedError, StepContext, StepResult
from othello_arena.learning.trace import Minibatch, Trace
from othello_arena.storage.model_file import Tensors

SAMPLED_CELLS_PER_STEP = 25_600
"""The work of one step: 1,024 samples on a 5x5 board, and fewer on a larger one."""
MAX_USEFUL_THREADS = 4
"""The batches are too small to keep more threads busy."""
DIVERGED_LOSS = 1000.0
"""Every true Q lies between -1 and 1. With a user's rewards, the limit grows to suit them."""
MAX_TRACED_EPISODES = 1024
"""Slow motion plays at most this many in one step, to reach the next update."""


class DqnLearner:
    def __init__(
        self,
        game: Game,
        settings: DqnSettings,
        rng: np.random.Generator,
        reward: Rewards | None = None,
        network: object = None,
    ) -> None:
        """`reward` and `network` are a user's, in place of ours."""
        if reward and settings.every_move:
            raise UserError(
                "reward= scores only the moves that were played, so every_move must be off."
            )
        self._game, self._settings = game, settings
        self._collector = EpisodeCollector(game, settings.opponent, reward)
        storage = Transitions.zeros(settings.replay, np.float32 if reward else np.int8)
        self._replay_buffer = ReplayBuffer(storage, TRANSITION_TENSORS)
        self._max_loss = DIVERGED_LOSS * (MAX_REWARD**2 if reward else 1)
        self._moves_played = self._updates = 0

        device, self._notice = training_device(settings.gpu)
        self._own = None if network is None else OwnNetwork(game, network)
        self._online: QFunction | OwnQFunction
        self._target: QFunction | OwnQFunction
        if self._own:
            self._online, self._target = (
                OwnQFunction(self._own, device.device) for _copy in range(2)
            )
        else:
            weights = QNetworkWeights.random(settings.architecture(game), rng)
            self._online, self._target = (
                QFunction(weights, device, settings.dueling) for _copy in range(2)
            )
        self._optimiser = adam(self._online.parameters().values())

    def step(self, context: StepContext) -> StepResult:
        """Play a batch of episodes, and then make the updates that the replay ratio calls for."""
        settings = self._settings
        all_but_one = max(thread_count(0) - 1, 1)
        torch.set_num_threads(settings.threads or min(all_but_one, MAX_USEFUL_THREADS))
        decay = 1.01 - context.progress if settings.cooling else 1
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate * decay
        epsilon = max(settings.exploration_decay**self._moves_played, settings.exploration)

        updates_before = self._updates_due()
        if context.traced:
            episodes = self._collect_until_update(epsilon, context)
        else:
            self._collect(episodes := self._episodes_per_step(context), epsilon, context)
        losses: list[float] = []
        trace: Trace = ()
        for _update in range(self._updates_due() - updates_before):
            loss, traced = self._update(context, context.traced and not trace)
            losses.append(loss)
            trace = trace or traced
        metrics = {"loss": sum(losses) / len(losses)} if losses else {}
        return StepResult(episodes, episodes, metrics | {"epsilon": epsilon}, trace, self._notice)

    def _collect(self, episodes: int, epsilon: float, context: StepContext) -> None:
        """Add epsilon-greedy episodes to the replay buffer, each from a random opening."""
        plies = 2 * context.rng.integers(self._settings.opening // 2 + 1, size=episodes)
        starts = random_positions(self._game, episodes, plies, context.rng)
        transitions = self._collector.play(DqnPlayer(self._online), epsilon, starts, context)
        self._moves_played += len(transitions.moves)
        if self._settings.every_move:  # only the states are used, so a repeat adds nothing
            _states, first_visits = np.unique(transitions.states, axis=0, return_index=True)
            transitions = take(transitions, first_visits)
        self._replay_buffer.add(transitions)

    def _collect_until_update(self, epsilon: float, context: StepContext) -> int:
        """Play single episodes until an update is due. Returns how many."""
        episodes, due = 0, self._updates_due()
        limit = min(context.rounds_left, MAX_TRACED_EPISODES)
        while episodes < limit and self._updates_due() == due:
            self._collect(1, epsilon, context._replace(rounds=context.rounds + episodes))
            episodes += 1
        return episodes

    def _update(self, context: StepContext, traced: bool) -> tuple[float, Trace]:
        """Learn from one minibatch. Returns the mean squared TD error, and any trace."""
        context.cancel.check()
        settings = self._settings
        rows = self._replay_buffer.draw(settings.batch, context.rng)
        batch = self._replay_buffer.at(rows)
        if settings.mirror:
            augment(self._game, batch, context.rng)
        states, state_indices = batch.states, np.arange(settings.batch)
        if settings.every_move:
            state_indices, batch = all_action_transitions(self._game, states)

        targets = self.td_targets(batch)
        descend = partial(self._gradient_step, states, state_indices, batch.moves, targets)
        if not traced:
            return descend(), ()
        age, stored = self._updates % settings.target_period, len(self._replay_buffer)
        minibatch = Minibatch(self._updates + 1, rows.tolist(), stored, age, settings.discount)
        update, loss = traced_update(
            batch, targets, minibatch, (self._online, self._target), descend
        )
        return loss, (update,)

    def _gradient_step(
        self,
        states: Boards,
        state_indices: NDArray[np.intp],
        moves: Moves,
        targets: NDArray[np.float32],
    ) -> float:
        """Move Q(states[state_indices], moves) toward the targets. Returns the loss before that."""
        q = self._online(states)[state_indices, actions(self._game)[moves]]
        loss = (q - q.new_tensor(targets)).square().mean()
        if not loss.item() < self._max_loss:
            raise DivergedError
        self._optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimiser.step()

        self._updates += 1
        if self._updates % self._settings.target_period == 0:
            self._target.network.load_state_dict(self._online.network.state_dict())
        return loss.item()

    def td_targets(self, batch: Transitions) -> NDArray[np.float32]:
        """Return r + gamma * sign * max Q_target(s', a') over legal a', or r if s' is terminal."""
        targets = batch.rewards.astype(np.float32)
        ongoing = batch.signs != TERMINAL
        next_q = np.nanmax(self._target.legal_q(batch.next_states[ongoing]), axis=1)
        # Zero-sum: the sign is -1 where the opponent moves in s'.
        targets[ongoing] += self._settings.discount * batch.signs[ongoing] * next_q
        return targets

    def _updates_due(self) -> int:
        """Return the updates due since training began: moves * replay ratio / batch size."""
        settings = self._settings
        moves = max(self._moves_played - settings.warm_up, 0)
        return math.ceil(moves * settings.reuse / settings.batch)

    def _episodes_per_step(self, context: StepContext) -> int:
        cells = len(self._game.cells)
        moves_per_episode = self._moves_played / context.rounds if context.rounds else cells
        samples_per_episode = self._settings.reuse * max(moves_per_episode, 1)
        wanted = round(SAMPLED_CELLS_PER_STEP / cells / samples_per_episode)
        return max(min(wanted, self._collector.max_episodes, context.rounds_left), 1)

    def snapshot(self) -> Model:
        return self._online.snapshot()

    def state(self) -> Tensors:
        settings = self._settings
        state = copy_out(self._torch_tensors()) | self._replay_buffer.state()
        state["counts"] = np.array([self._moves_played, self._updates], np.int64)
        state["design"] = np.array(
            [settings.convolutions, settings.normalise, settings.dueling], np.int64
        )
        return state | self._collector.state() | (self._own.graph.tensors() if self._own else {})

    def restore(self, state: Tensors) -> None:
        self._collector.restore(state)
        self._require_same_network(state)
        copy_in(self._torch_tensors(), state)
        if not np.isin(self._replay_buffer.restore(state).moves, self._game.cells).all():
            raise ValueError("a move in the replay buffer is off the board")
        counts = validate_tensor(state, "counts", np.int64, (2,)).clip(0)
        self._moves_played, self._updates = counts.tolist()

    def _require_same_network(self, state: Tensors) -> None:
        current = self.state()
        if GRAPH in state and not self._own:
            raise ValueError(
                _("only api.train can resume it, given the same {name}=").format(name="network")
            )
        require_unchanged(_fixed_settings(state), _fixed_settings(current))

    def _torch_tensors(self) -> TorchTensors:
        online, target = (
            q.parameters() | dict(q.network.named_buffers()) for q in (self._online, self._target)
        )
        networks = numbered("online", online) | numbered("target", target)
        return networks | optimiser_tensors(self._optimiser)


def _fixed_settings(state: Tensors) -> dict[str, object]:
    """Measure in a checkpoint what each setting that shapes the network determines."""
    if GRAPH in state:
        shapes = {name: t.shape for name, t in state.items() if name.startswith("online/")}
        return {"network": (state[GRAPH].tobytes(), shapes)}
    convolutions, normalise, dueling = validate_tensor(state, "design", np.int64, (3,)).tolist()
    # Parameter 2n + 1 is the bias of layer n. These are the last convolution and the hidden layer.
    channels, hidden = (
        len(validate_tensor(state, f"online/{2 * layer + 1}", np.float32, (None,)))
        for layer in (convolutions - 1, convolutions)
    )
    return {
        "network": None,
        "convolutions": convolutions,
        "channels": channels,
        "hidden": hidden,
        "normalise": normalise,
        "dueling": dueling,
    }
