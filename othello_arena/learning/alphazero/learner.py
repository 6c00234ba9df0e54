"""AlphaZero: policy iteration in which a tree search is the improvement step.

    1. Self-play: search each position with the network's policy p and value v. Add the search's
       improved policy pi and a value target z to the replay buffer.
    2. Sample a minibatch, and take a gradient step on  -pi . log p + (v - z) ** 2.
    3. Now and then, give self-play the newest weights.

From Silver et al., "A general reinforcement learning algorithm that masters chess, shogi, and Go
through self-play" (2018). Departures, so that it learns in minutes: the search is Gumbel's, z is a
lambda-return and not the bare result (self_play.py), the replay buffer merges repeated positions
and applies symmetries (samples.py), and the optimisers are Muon and Adam.
"""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch.nn import functional

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import LEGAL_PLANE, encode
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import thread_count
from othello_arena.learning.alphazero.model import Architecture, PolicyValueWeights
from othello_arena.learning.alphazero.network import (
    INFINITE_LOGIT,
    NetworkEvaluator,
    PolicyValueNetwork,
)
from othello_arena.learning.alphazero.samples import DedupReplayBuffer, Samples
from othello_arena.learning.alphazero.self_play import SelfPlay
from othello_arena.learning.alphazero.settings import AlphaZeroSettings
from othello_arena.learning.alphazero.slow_motion import ReplayableMcts
from othello_arena.learning.common.device import training_device
from othello_arena.learning.common.optimisers import adam, muon
from othello_arena.learning.common.settings import require_unchanged
from othello_arena.learning.common.torch_state import (
    TorchTensors,
    copy_in,
    copy_out,
    half_precision,
    numbered,
    optimiser_tensors,
    ordered_parameters,
)
from othello_arena.learning.learner import DivergedError, Metrics, StepContext, StepResult
from othello_arena.storage.model_file import Tensors

ACTOR_SYNC_INTERVAL = 8
"""Steps for which self-play keeps one copy of the network, so that its evaluations stay cached."""
INITIAL_PARALLEL_GAMES = 16
"""One more joins at each step. Starting with few makes the first samples arrive early."""
MAX_USEFUL_THREADS = 4
"""For each of self-play and learning. The batches are too small to keep more threads busy."""
REPLAY_WINDOW_SHARE, MIN_REPLAY_WINDOW = 0.4, 2000
"""Minibatches come from the newest share of all positions so far, so early, weak games drop out."""
MUON_LR_SCALE = 5.0
"""Muon's learning rate, as a multiple of Adam's."""
DIVERGED_LOSS = 100.0


def uses_muon(parameter_name: str) -> bool:
    """Muon trains the residual blocks' filters. Adam trains the stem, the heads and all biases."""
    return parameter_name.startswith("blocks.") and parameter_name.endswith(".weight")


class AlphaZeroLearner:
    def __init__(self, game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._device, self._notice = training_device(settings.gpu)
        self._architecture = Architecture(game, settings.blocks, settings.channels, settings.hidden)
        weights = PolicyValueWeights.random(self._architecture, rng)
        self._network = PolicyValueNetwork(weights).to(self._device.device)
        self._parameters = ordered_parameters(self._network, self._architecture.layers())
        self._muon = muon(p for name, p in self._parameters.items() if uses_muon(name))
        self._adam = adam(p for name, p in self._parameters.items() if not uses_muon(name))

        self._self_play = SelfPlay(game, settings)
        self._replay_buffer = DedupReplayBuffer(settings.replay)
        self._steps = self._positions = self._samples_due = 0
        self._losses: Metrics = {}
        self._sync_actor(weights)

    def step(self, context: StepContext) -> StepResult:
        """Play one move in every game, while another thread learns from the finished games."""
        settings, threads = self._settings, thread_count(self._settings.threads)
        if torch.get_num_threads() != (each := min(max(threads // 2, 1), MAX_USEFUL_THREADS)):
            torch.set_num_threads(each)
        if self._steps % ACTOR_SYNC_INTERVAL == 0:
            self._sync_actor(self.snapshot())
        games = min(INITIAL_PARALLEL_GAMES + self._steps, settings.parallel, context.rounds_left)
        if len(self._replay_buffer):
            self._samples_due += math.ceil(settings.reuse * games)

        batches = [self._sample(context) for _batch in range(self._samples_due // settings.batch)]
        learning_rate = settings.learning_rate * (1.02 - context.progress)
        with ThreadPoolExecutor(1) as pool:
            learning = pool.submit(self._learn, batches, learning_rate, context.cancel)
            if threads == 1 or self._device.device.type == "mps":  # MPS is not safe on two threads
                learning.result()
            finished, samples = self._self_play.step(self._mcts, games, context)
            learning.result()
        self._steps += 1
        self._positions += self._replay_buffer.merge(samples, self._replay_window)
        trace = (self._mcts.replay(),) if context.traced else ()
        return StepResult(finished, finished, self._losses, trace, self._notice)

    @property
    def _replay_window(self) -> int:
        return max(int(REPLAY_WINDOW_SHARE * self._positions), MIN_REPLAY_WINDOW)

    def _sample(self, context: StepContext) -> Samples:
        batch = self._replay_buffer.sample(self._settings.batch, context.rng, self._replay_window)
        return batch.augmented(self._game, context.rng)

    def _learn(self, batches: list[Samples], learning_rate: float, cancel: Cancel) -> None:
        self._adam.param_groups[0]["lr"] = learning_rate
        self._muon.param_groups[0]["lr"] = learning_rate * MUON_LR_SCALE
        if losses := [self._update(batch, cancel) for batch in batches]:
            policy_loss, value_loss = np.mean(losses, axis=0)
            self._losses = {"policy_loss": policy_loss, "value_loss": value_loss}

    def _update(self, batch: Samples, cancel: Cancel) -> tuple[float, float]:
        """Take one gradient step on a minibatch. Returns the policy loss and the value loss."""
        cancel.check()
        game, device = self._game, self._device.device
        planes = torch.from_numpy(encode(game, batch.boards)).to(device)
        pi = torch.from_numpy(batch.policies.take(game.cells, axis=1)).to(device).float()
        pi /= pi.sum(1, keepdim=True).clamp(min=1)
        z = pi.new_tensor(batch.values)

        with self._device.autocast():
            logits, v = self._network(planes)
        legal = planes[:, LEGAL_PLANE].flatten(1)
        policy_loss = functional.cross_entropy(logits.masked_fill(~legal, -INFINITE_LOGIT), pi)
        value_loss = (v - z).square().mean()
        loss = policy_loss + value_loss
        if not loss.item() < DIVERGED_LOSS:
            raise DivergedError

        loss.backward()
        for optimiser in (self._adam, self._muon):
            optimiser.step()
            optimiser.zero_grad()
        self._samples_due -= len(batch.boards)
        return policy_loss.item(), value_loss.item()

    def _sync_actor(self, weights: PolicyValueWeights) -> None:
        """Give self-play these weights, and with them an empty evaluation cache."""
        settings, self._actor_weights = self._settings, weights
        cache_size = ACTOR_SYNC_INTERVAL * settings.parallel * (settings.playouts + 1)
        self._mcts = ReplayableMcts(self._game, NetworkEvaluator(weights, self._device), cache_size)

    def snapshot(self) -> PolicyValueWeights:
        return PolicyValueWeights(self._architecture, half_precision(self._parameters))

    def state(self) -> Tensors:
        state = copy_out(self._torch_tensors()) | numbered("guide", self._actor_weights.parameters)
        state["counts"] = np.array([self._steps, self._positions, self._samples_due], np.int64)
        return state | self._replay_buffer.state() | self._self_play.state()

    def restore(self, state: Tensors) -> None:
        require_unchanged(_fixed_settings(state), _fixed_settings(self.state()))
        copy_in(self._torch_tensors(), state)
        actor = {
            name: validate_tensor(state, f"guide/{number}", np.float16, tuple(parameter.shape))
            for number, (name, parameter) in enumerate(self._parameters.items())
        }
        self._sync_actor(PolicyValueWeights(self._architecture, actor))
        self._replay_buffer.restore(state)
        self._self_play.restore(state)
        counts = validate_tensor(state, "counts", np.int64, (3,)).clip(0)
        self._steps, self._positions, samples_due = counts.tolist()
        self._samples_due = samples_due % self._settings.batch

    def _torch_tensors(self) -> TorchTensors:
        return numbered("network", self._parameters) | optimiser_tensors(self._adam, self._muon)


def _fixed_settings(state: Tensors) -> dict[str, int]:
    """Measure in a checkpoint what each setting that shapes the network determines."""
    layers = sum(name.startswith("network/") for name in state) // 2
    # Parameter 2n + 1 is the bias of layer n. These are the stem and the hidden layer.
    channels, hidden = (
        len(validate_tensor(state, f"network/{2 * layer + 1}", np.float32, (None,)))
        for layer in (0, layers - 2)
    )
    return {"blocks": layers, "channels": channels, "hidden": hidden}
