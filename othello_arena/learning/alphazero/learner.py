"""AlphaZero: a network guides a search, and the search teaches the network.

Looking ahead finds better moves than the policy that guided it, and a truer value. Self-play puts
both in a replay memory, and gradient descent moves the network toward them, so that the next search
starts from more knowledge.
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
from othello_arena.learning.alphazero.model import PolicyValueWeights
from othello_arena.learning.alphazero.network import NetworkEvaluator, forward, layers_of
from othello_arena.learning.alphazero.samples import DedupReplayBuffer, Samples
from othello_arena.learning.alphazero.self_play import SelfPlay
from othello_arena.learning.alphazero.settings import AlphaZeroSettings
from othello_arena.learning.common.device import training_device
from othello_arena.learning.common.torch_state import adam, copied_out, copy_in, muon, named
from othello_arena.learning.learner import DivergedError, Metrics, StepContext, StepResult
from othello_arena.search.mcts.batched import BatchedMcts
from othello_arena.storage.model_file import Tensors

ACTOR_SYNC_INTERVAL = 8
"""Self-play keeps one copy of the network this long, so that its answers can be used again."""
FIRST_GAMES = 16
"""Played at once. More join at every turn, so that the first results come early."""
USEFUL_THREADS = 4
"""For each of playing and learning. Batches are too small to keep more busy."""
REPLAY_WINDOW_SHARE, MIN_REPLAY_WINDOW = 0.4, 2000
"""Of all the positions so far, it learns from the newest: the first came from a clueless player."""
MUON_LR_SCALE = 5.0
"""The blocks' filters learn by Muon, which bears a larger rate. All else learns by Adam."""
DIVERGED_LOSS = 100.0


class AlphaZeroLearner:
    def __init__(self, game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._device = training_device(settings.gpu)
        net = PolicyValueWeights.random(
            game, settings.blocks, settings.channels, settings.hidden, rng
        )
        self._parameters = [
            torch.tensor(p, dtype=torch.float32, device=self._device.device, requires_grad=True)
            for p in net.parameters
        ]
        in_blocks = range(2, 4 * settings.blocks + 2, 2)
        self._muon = muon([self._parameters[n] for n in in_blocks])
        self._adam = adam([p for n, p in enumerate(self._parameters) if n not in in_blocks])
        self._self_play, self._replay = SelfPlay(game, settings), DedupReplayBuffer(settings.replay)
        self._turns = self._positions = self._replays_due = 0
        self._losses: Metrics = {}
        self._guide_by(net)

    def step(self, context: StepContext) -> StepResult:
        """One thread moves once in every game, while another learns from the games before."""
        settings, threads = self._settings, thread_count(self._settings.threads)
        if torch.get_num_threads() != (each := min(max(threads // 2, 1), USEFUL_THREADS)):
            torch.set_num_threads(each)
        if self._turns % ACTOR_SYNC_INTERVAL == 0:
            self._guide_by(self.snapshot())
        count = min(FIRST_GAMES + self._turns, settings.parallel, context.rounds_left)
        if len(self._replay):
            self._replays_due += math.ceil(settings.reuse * count)

        batches = [self._draw(context) for _ in range(self._replays_due // settings.batch)]
        rate = settings.learning_rate * (1.02 - context.progress)
        with ThreadPoolExecutor(1) as pool:
            learning = pool.submit(self._learn, batches, rate, context.cancel)
            if threads == 1 or self._device.device.type == "mps":  # MPS is not safe on two threads
                learning.result()
            games, examples = self._self_play.turn(self._guide, count, context)
            learning.result()
        self._turns += 1
        self._positions += self._replay.merge(examples, self._recent)
        return StepResult(games, games, self._losses)

    @property
    def _recent(self) -> int:
        return max(int(REPLAY_WINDOW_SHARE * self._positions), MIN_REPLAY_WINDOW)

    def _draw(self, context: StepContext) -> Samples:
        batch = self._replay.sample(self._settings.batch, context.rng, self._recent)
        return batch.augmented(self._game, context.rng)

    def _learn(self, batches: list[Samples], rate: float, cancel: Cancel) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._muon.param_groups[0]["lr"] = rate * MUON_LR_SCALE
        if losses := [self._update(batch, cancel) for batch in batches]:
            policy_loss, value_loss = np.mean(losses, axis=0)
            self._losses = {"policy_loss": policy_loss, "value_loss": value_loss}

    def _update(self, batch: Samples, cancel: Cancel) -> tuple[float, float]:
        """One step of gradient descent. Returns the policy's loss and the value's."""
        cancel.check()
        game, place = self._game, self._device.device
        images = torch.from_numpy(encode(game, batch.boards)).to(place)
        policies = torch.from_numpy(batch.policies.take(game.cells, axis=1)).to(place).float()
        policies /= policies.sum(1, keepdim=True).clamp(min=1)

        outputs = forward(layers_of(self._parameters, self._device), images)
        values = outputs[:, -1]
        logits = outputs[:, :-1].masked_fill(~images[:, LEGAL_PLANE].flatten(1), -1e4)
        policy_loss = functional.cross_entropy(logits, policies)
        value_loss = (values - values.new_tensor(batch.values)).square().mean()
        loss = policy_loss + value_loss
        if not loss.item() < DIVERGED_LOSS:
            raise DivergedError

        loss.backward()  # type: ignore[no-untyped-call]
        for optimiser in (self._adam, self._muon):
            optimiser.step()
            optimiser.zero_grad()
        self._replays_due -= len(batch.boards)
        return policy_loss.item(), value_loss.item()

    def _guide_by(self, net: PolicyValueWeights) -> None:
        settings, self._guiding = self._settings, net
        positions = ACTOR_SYNC_INTERVAL * settings.parallel * (settings.playouts + 1)
        self._guide = BatchedMcts(
            self._game, NetworkEvaluator(self._game, net, self._device), positions
        )

    def snapshot(self) -> PolicyValueWeights:
        return PolicyValueWeights(tuple(p.detach().cpu().half().numpy() for p in self._parameters))

    def state(self) -> Tensors:
        counts = np.array([self._turns, self._positions, self._replays_due], np.int64)
        learned = copied_out(named(self._adam, self._muon, network=self._parameters))
        guide = {f"guide/{n}": parameter for n, parameter in enumerate(self._guiding.parameters)}
        return learned | guide | self._replay.state() | self._self_play.state() | {"counts": counts}

    def restore(self, state: Tensors) -> None:
        copy_in(named(self._adam, self._muon, network=self._parameters), state)
        shapes = enumerate(parameter.shape for parameter in self._guiding.parameters)
        guide = (validate_tensor(state, f"guide/{n}", np.float16, shape) for n, shape in shapes)
        self._guide_by(PolicyValueWeights(tuple(guide)))
        self._replay.restore(state)
        self._self_play.restore(state)
        counts = validate_tensor(state, "counts", np.int64, (3,)).clip(0)
        self._turns, self._positions, replays_due = counts.tolist()
        self._replays_due = replays_due % self._settings.batch
