"""AlphaZero's games against itself: many side by side, each a move further after every turn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import Game, Position
from othello_arena.games.rules import PASS, Boards, Rules, canonical
from othello_arena.jit.compiler import kernel
from othello_arena.learning.alphazero.samples import CERTAIN, Samples
from othello_arena.learning.alphazero.settings import AlphaZeroSettings
from othello_arena.learning.common.replay_buffer import (
    checked_columns,
    joined,
    named_columns,
    taken,
)
from othello_arena.learning.learner import StepContext
from othello_arena.search.mcts.batched import BatchedMcts
from othello_arena.storage.model_file import Tensors


class Games(NamedTuple):
    """Those in progress."""

    numbers: NDArray[np.int64]
    boards: Boards
    seats: NDArray[np.int8]


class Trajectories(NamedTuple):
    """Their moves so far, oldest first. The last three columns are those of `Samples`."""

    numbers: NDArray[np.int64]
    seats: NDArray[np.int8]
    proven: NDArray[np.bool_]
    boards: Boards
    policies: NDArray[np.uint8]
    values: NDArray[np.float32]


class SelfPlay:
    def __init__(self, game: Game, settings: AlphaZeroSettings) -> None:
        self._game, self._settings = game, settings
        none, numbers, seats = Samples.zeros(0), np.zeros(0, np.int64), np.zeros(0, np.int8)
        self._games = Games(numbers, none.boards, seats)
        self._turns = Trajectories(numbers, seats, np.zeros(0, np.bool_), *none)

    def turn(self, guide: BatchedMcts, count: int, context: StepContext) -> tuple[int, Samples]:
        """Moves once in `count` games. Returns how many that ended, and what they teach."""
        everything = joined(self._games, self._new_games(count - len(self._games.boards), context))
        numbers, boards, seats = taken(everything, np.arange(count))
        _standardise(self._game.rules, boards)
        found, moves = guide.gumbel_search(
            boards, self._settings.playouts, context.rng, context.cancel
        )
        context.cancel.check()

        policies, (values, proven) = found.improved_policy(), found.root_values()
        stored = np.rint(policies * CERTAIN).astype(np.uint8)
        turns = joined(self._turns, Trajectories(numbers, seats, proven, boards, stored, values))
        games = GameBatch(self._game, boards, seats)
        games.play(np.arange(count), moves)

        over = games.seats == FINISHED
        going = taken(Games(numbers, games.boards, games.seats), ~over)
        self._games = joined(going, taken(everything, slice(count, None)))
        ended = np.isin(turns.numbers, numbers[over])
        self._turns = taken(turns, ~ended)
        results = dict(
            zip(numbers[over].tolist(), np.sign(games.scores[over]).tolist(), strict=True)
        )
        return len(results), lambda_returns(taken(turns, ended), results, self._settings.trace)

    def state(self) -> Tensors:
        return named_columns("games", self._games) | named_columns("turns", self._turns)

    def restore(self, state: Tensors) -> None:
        self._games = games = checked_columns("games", self._games, state)
        self._turns = checked_columns("turns", self._turns, state)
        for (me, opp), seat in zip(games.boards.tolist(), games.seats.tolist(), strict=True):
            astray = me & opp or (me | opp) & ~self._game.mask or seat not in (0, 1)
            if astray or self._game.legal_moves(Position.of(me, opp)) in ([], [PASS]):
                raise ValueError("a game in progress cannot go on")

    def _new_games(self, count: int, context: StepContext) -> Games:
        count, first = max(count, 0), self._games.numbers.max(initial=-1) + 1
        plies = context.rng.integers(self._settings.opening + 1, size=count)
        boards = random_positions(self._game, count, plies, context.rng)
        return Games(first + np.arange(count), boards, np.zeros(count, np.int8))


def lambda_returns(turns: Trajectories, results: dict[int, float], trace: float) -> Samples:
    """Each value becomes a lambda-return: a blend of what the search saw and of what came after.

    `results` are for seat 0, by the game's number.
    """
    later, values = dict(results), []
    columns = (turns.numbers, turns.seats, turns.proven, turns.values)
    for number, seat, proven, seen in zip(*(c[::-1].tolist() for c in columns), strict=True):
        sign = 1 - 2 * seat
        values.append(seen if proven else (1 - trace) * seen + trace * sign * later[number])
        later[number] = sign * values[-1]
    return Samples(turns.boards, turns.policies, np.array(values[::-1], np.float32))


@kernel
def _standardise(rules: Rules, boards: Boards) -> None:
    """Mirror images become one position, so that the replay can merge them."""
    for row in range(len(boards)):
        boards[row, 0], boards[row, 1] = canonical(rules, boards[row, 0], boards[row, 1])
