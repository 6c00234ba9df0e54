"""Fitted value iteration by self-play: the network learns what its own search finds.

In each step the quantised network plays games, whose positions join a replay buffer with their
lambda-returns. Meanwhile one thread trains the float network on samples from the buffer. The step
ends by quantising it. No two threads write the same memory, so a seed repeats a run exactly.
"""

import operator
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from pathlib import Path
from typing import Any

import numpy as np

from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import Model
from othello_arena.evaluation.nnue.network import NnueNetwork
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS
from othello_arena.i18n import _
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.rng import RngState, seed_rng
from othello_arena.jit.threads import thread_count
from othello_arena.learning.common.columns import concatenate, take
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.learning.common.td_self_play import Episode, TdParams, scheduled
from othello_arena.learning.learner import StepContext, StepResult
from othello_arena.learning.nnue.self_play import self_play
from othello_arena.learning.nnue.settings import NnueSettings
from othello_arena.learning.nnue.sgd import Samples, train
from othello_arena.learning.nnue.weights import Weights
from othello_arena.players.engine import engine_model
from othello_arena.players.registry import find_player
from othello_arena.players.trained import load_model
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.storage.model_file import SUFFIX, Tensors, read_info

# By games played. A small network and a shallow search learn fastest, and large ones learn most.
ROW_PHASE_SCHEDULE = {0: 1, 600_000: 3}
HEAD_PHASE_SCHEDULE = {0: 1, 20_000: 3, 200_000: 6, 1_000_000: 12}
DEPTH_SCHEDULE = {0: 1, 100_000: 2, 6_000_000: 8}
WINDOW_SHARE = 0.25
"""Of all positions so far, the newest share that is sampled. Early labels are soon outdated."""
FINAL_RATE_SHARE = 0.02
WARM_UP_GAMES = 200_000
"""After `start_from` the rate rises from zero over these. The rows' visits are not known yet, so
the full rate would shake the common rows out of place."""
TASKS_PER_THREAD = 4
GAMES_PER_TASK = 20
"""At depth 1. Each further ply halves it."""
TABLE_ENTRIES = 1 << 12
WARM_START = "warm_start"
BUFFER_TENSORS = {"boards": "buffer_boards", "targets": "buffer_targets"}


class NnueLearner:
    def __init__(self, game: Game, settings: NnueSettings, rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._plies = game.empty_count(game.start)
        self._buffer = ReplayBuffer(_no_samples(settings.replay), BUFFER_TENSORS)
        self._warm_start = bool(settings.start_from)
        """Whether it began with trained weights. Checkpoints keep this, whatever the settings."""
        self._use(_first_weights(game, settings.start_from, rng))

    def step(self, context: StepContext) -> StepResult:
        game, settings, rng = self._game, self._settings, context.rng
        self._grow(context.rounds)
        depth, rate = self._depth(context.rounds), self._rate(context)
        start = u64(game.start.me), u64(game.start.opp)
        params = TdParams(start, rate, settings.trace, settings.exploration, depth, settings.exact)

        threads, per_task = thread_count(settings.threads), max(GAMES_PER_TASK >> depth - 1, 1)
        games = min(threads * TASKS_PER_THREAD * per_task, context.rounds_left)
        games = 1 if context.traced else games
        play = [
            partial(self._play, params, min(per_task, games - first), seed_rng(rng), context.cancel)
            for first in range(0, games, per_task)
        ]
        if not self._buffer:  # there is nothing to learn from until these games are played
            self._buffer.add(play.pop()())
            context.cancel.check()
        window = int(WINDOW_SHARE * context.rounds * self._plies)
        batch = self._buffer.sample(games * self._plies * settings.reuse, rng, window)
        learn = partial(train, self._weights, game.rules, batch, rate, seed_rng(rng))

        error, *played = _run_tasks([learn, *play], threads)
        self._weights.quantise_into(self._network)
        context.cancel.check()
        if played:
            self._buffer.add(reduce(concatenate, played))
        return StepResult(games, games, {"error": error})

    def snapshot(self) -> NnueNetwork:
        return self._network.copy()

    def state(self) -> Tensors:
        flags = {WARM_START: np.ones(1, np.uint8)} if self._warm_start else {}
        return self._weights.state() | self._buffer.state() | flags

    def restore(self, state: Tensors) -> None:
        self._use(Weights.from_state(self._game, state))
        boards = self._buffer.restore(state).boards
        if ((boards[:, 0] & boards[:, 1]) | (boards & ~u64(self._game.mask)).T).any():
            raise ValueError("the replay buffer holds an impossible position")
        self._warm_start = WARM_START in state

    def _depth(self, games: int) -> int:
        limit = self._settings.depth
        return limit if self._warm_start else min(limit, scheduled(DEPTH_SCHEDULE, games))

    def _rate(self, context: StepContext) -> float:
        rate = self._settings.learning_rate * (1 - (1 - FINAL_RATE_SHARE) * context.progress)
        if self._warm_start:
            return rate * min((context.rounds + 1) / WARM_UP_GAMES, 1)
        return rate

    def _use(self, weights: Weights) -> None:
        self._weights, self._network = weights, weights.quantised(self._game)

    def _grow(self, games: int) -> None:
        phases = len(self._weights.rows), len(self._weights.heads)
        due = scheduled(ROW_PHASE_SCHEDULE, games), scheduled(HEAD_PHASE_SCHEDULE, games)
        if (wanted := tuple(map(max, phases, due, strict=True))) != phases:
            self._use(self._weights.split(self._game, *wanted))

    def _play(self, params: TdParams, games: int, rng_state: RngState, cancel: Cancel) -> Samples:
        tables = SearchTables(self._game.rules, self._network, TABLE_ENTRIES)
        (search,), samples = tables.contexts(cancel, selective=True), _no_samples(games * CELLS)
        count = self_play(search, params, games, Episode.zeros(), samples, rng_state)
        return take(samples, slice(count))


def _no_samples(count: int) -> Samples:
    return Samples(np.zeros((count, 2), np.uint64), np.zeros(count, np.float32))


def _run_tasks(tasks: list[Callable[[], Any]], threads: int) -> list[Any]:
    """Run each task on whichever thread is free, and return the results in order."""
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(operator.call, tasks))


def _first_weights(game: Game, start_from: str, rng: np.random.Generator) -> Weights:
    if not start_from:
        return Weights.initial(game, rng)
    model = _find_model(game, start_from)
    if not isinstance(model, NnueNetwork):
        problem = _("'{name}' is not an nnue model for {game}.")
        raise UserError(problem.format(name=start_from, game=game.id))
    return Weights.from_network(game, model)


def _find_model(game: Game, name: str) -> Model | None:
    """Load a model file's, a trained opponent's or the engine's model, if it has one for `game`."""
    if name.endswith(SUFFIX):
        path = Path(name).expanduser()
        return load_model(path) if read_info(path).game == game.id else None
    entry = find_player(name, game)
    if entry.path:
        return load_model(entry.path)
    return engine_model(game) if entry.name == "engine" else None
