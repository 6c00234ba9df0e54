"""AlphaZero's self-play: many games in lockstep, so that one network batch serves them all.

Moves and policy targets come from Gumbel search, of Danihelka et al., "Policy improvement by
planning with Gumbel" (2022). Value targets are lambda-returns, as in TD(lambda).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch, canonical_boards
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import Game, Position
from othello_arena.games.rules import PASS, Boards
from othello_arena.learning.alphazero.samples import POLICY_SCALE, Samples
from othello_arena.learning.alphazero.settings import AlphaZeroSettings
from othello_arena.learning.common.columns import concatenate, from_tensors, take, to_tensors
from othello_arena.learning.learner import StepContext
from othello_arena.search.mcts.batched import BatchedMcts
from othello_arena.storage.model_file import Tensors

GAME_TENSORS = {"game_ids": "games/numbers", "boards": "games/boards", "seats": "games/seats"}
TRAJECTORY_TENSORS = {
    "game_ids": "turns/numbers",
    "seats": "turns/seats",
    "proven": "turns/proven",
    "boards": "turns/boards",
    "policies": "turns/policies",
    "values": "turns/values",
}
"""The name of each field's tensor in a checkpoint."""


class Games(NamedTuple):
    """The games in progress, one a row."""

    game_ids: NDArray[np.int64]
    boards: Boards
    seats: NDArray[np.int8]
    """Who is to move: seat 0 made the first move after the random opening."""


class Trajectories(NamedTuple):
    """The positions searched so far in the games in progress, one a row, oldest first."""

    game_ids: NDArray[np.int64]
    seats: NDArray[np.int8]
    proven: NDArray[np.bool_]
    """Whether the search proved the value."""
    boards: Boards
    policies: NDArray[np.uint8]
    """The search's improved policy, as in `Samples`."""
    values: NDArray[np.float32]
    """The search's root value, for the side to move."""


class SelfPlay:
    def __init__(self, game: Game, settings: AlphaZeroSettings) -> None:
        self._game, self._settings = game, settings
        empty, game_ids, seats = Samples.zeros(0), np.zeros(0, np.int64), np.zeros(0, np.int8)
        self._games = Games(game_ids, empty.boards, seats)
        self._trajectories = Trajectories(game_ids, seats, np.zeros(0, np.bool_), *empty)

    def step(self, mcts: BatchedMcts, count: int, context: StepContext) -> tuple[int, Samples]:
        """Play one move in `count` games. Returns how many of them ended, and their samples."""
        games = concatenate(self._games, self._new_games(count - len(self._games.boards), context))
        game_ids, boards, seats = take(games, np.arange(count))
        boards = canonical_boards(self._game, boards)  # so that the replay buffer merges images
        roots, moves = mcts.gumbel_search(
            boards, self._settings.playouts, context.rng, context.cancel
        )
        context.cancel.check()

        policies = np.rint(roots.improved_policy() * POLICY_SCALE).astype(np.uint8)
        values, proven = roots.root_values()
        searched = Trajectories(game_ids, seats, proven, boards, policies, values)
        trajectories = concatenate(self._trajectories, searched)
        batch = GameBatch(self._game, boards, seats)
        batch.play(np.arange(count), moves)

        over = batch.seats == FINISHED
        ongoing = take(Games(game_ids, batch.boards, batch.seats), ~over)
        self._games = concatenate(ongoing, take(games, slice(count, None)))
        complete = np.isin(trajectories.game_ids, game_ids[over])
        self._trajectories = take(trajectories, ~complete)
        results = dict(
            zip(game_ids[over].tolist(), np.sign(batch.scores[over]).tolist(), strict=True)
        )
        samples = lambda_returns(take(trajectories, complete), results, self._settings.trace)
        return len(results), samples

    def state(self) -> Tensors:
        games = to_tensors(self._games, GAME_TENSORS)
        return games | to_tensors(self._trajectories, TRAJECTORY_TENSORS)

    def restore(self, state: Tensors) -> None:
        self._games = games = from_tensors(state, GAME_TENSORS, like=self._games)
        self._trajectories = from_tensors(state, TRAJECTORY_TENSORS, like=self._trajectories)
        for (me, opp), seat in zip(games.boards.tolist(), games.seats.tolist(), strict=True):
            invalid = me & opp or (me | opp) & ~self._game.mask or seat not in (0, 1)
            if invalid or self._game.legal_moves(Position.of(me, opp)) in ([], [PASS]):
                raise ValueError("a game in progress cannot go on")

    def _new_games(self, count: int, context: StepContext) -> Games:
        count, first_id = max(count, 0), self._games.game_ids.max(initial=-1) + 1
        plies = context.rng.integers(self._settings.opening + 1, size=count)
        boards = random_positions(self._game, count, plies, context.rng)
        return Games(first_id + np.arange(count), boards, np.zeros(count, np.int8))


def lambda_returns(
    trajectories: Trajectories, results: dict[int, float], td_lambda: float
) -> Samples:
    """Compute value targets backward from each result: G[t] = (1 - lambda) v[t] + lambda G[t+1].

    v is the search's root value, and both terms are for the side to move at t. A proven v is
    its own target. `results` maps a game's id to -1, 0 or 1 for seat 0.
    """
    next_return, targets = dict(results), []  # next_return is for seat 0
    columns = (trajectories.game_ids, trajectories.seats, trajectories.proven, trajectories.values)
    for game_id, seat, proven, v in zip(*(c[::-1].tolist() for c in columns), strict=True):
        sign = 1 - 2 * seat
        target = v if proven else (1 - td_lambda) * v + td_lambda * sign * next_return[game_id]
        next_return[game_id] = sign * target
        targets.append(target)
    return Samples(trajectories.boards, trajectories.policies, np.array(targets[::-1], np.float32))
