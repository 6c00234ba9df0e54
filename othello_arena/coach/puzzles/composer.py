"""What a family of games provides so that puzzles can be made from its games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.coach.puzzles.prover import prover_for
from othello_arena.coach.puzzles.puzzle import Puzzle, Theme
from othello_arena.evaluation.loader import bundled_evaluator
from othello_arena.games.game import Game, Move, Position, Side, boards_of
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.players.levels import PATTERNS

OPENING_MOVES, OPENING_NOISE = 8, 8
"""The first moves have so many times the noise, or games would repeat."""


class Stage(NamedTuple):
    """The games of a batch that are still going after the same number of moves."""

    boards: Boards
    sides: NDArray[np.int8]
    moves: NDArray[np.int64]
    """[game, move]: the moves so far, without passes."""

    def position(self, row: int) -> Position:
        me, opp = self.boards[row].tolist()
        return Position(me, opp, Side(self.sides[row]))


class Find(NamedTuple):
    stage: Stage
    row: int
    key: Move
    """The only move that wins."""


class Composer(ABC):
    """Looks for puzzles of one level in games between two noisy one-ply players.

    It decides only by integer scores that any correct search would give, and never by time or by
    a count of nodes, so that the same generator finds the same puzzle everywhere.
    """

    eval_noises: ClassVar[dict[str, int]]
    """The players' noise on each board that is large enough for puzzles, the usual board first."""
    batch_size: ClassVar[int]

    def __init__(self, game: Game, level: int, cancel: Cancel) -> None:
        self.game, self.level, self._cancel = game, level, cancel
        self.prover = prover_for(game, cancel)

    @abstractmethod
    def find(self, rng: np.random.Generator) -> Find | None:
        """Play a batch of games, and return a puzzle from them if there is one."""

    @abstractmethod
    def theme(self, position: Position, solution: Sequence[Move]) -> Theme:
        """Name the most telling thing that is true of a solution."""

    @staticmethod
    @abstractmethod
    def position_text(puzzle: Puzzle) -> str:
        """Write the position as other programs for that game read it."""

    def _player(self, limits: SearchLimits) -> AlphaBetaPlayer:
        return AlphaBetaPlayer(self.game, bundled_evaluator(self.game, PATTERNS), limits)

    def _stages(self, empties: range, rng: np.random.Generator) -> Iterator[Stage]:
        """Play a batch of games, and yield it at each of those counts of empty cells."""
        game, size = self.game, self.batch_size
        noises = (factor * self.eval_noises[game.id] for factor in (OPENING_NOISE, 1))
        early, later = (self._player(SearchLimits(1, eval_noise=noise)) for noise in noises)
        batch = GameBatch(game, boards_of(game.start).repeat(size, 0), np.zeros(size, np.int8))
        start = game.empty_count(game.start)
        moves = np.zeros((size, start), np.int64)
        for ply in range(start - empties.start + 1):
            going = np.flatnonzero(batch.seats != FINISHED)
            if start - ply in empties:
                yield Stage(batch.boards[going], batch.seats[going], moves[going, :ply])
            player = early if ply < OPENING_MOVES else later
            moves[going, ply] = chosen = player.choose(batch.boards[going], rng, self._cancel)
            batch.play(going, chosen)

    def _positions(self, position: Position, line: Sequence[Move]) -> list[Position]:
        """List the position, and the one after each move of the line."""
        return list(accumulate(line, self.game.play, initial=position))

    def _is_only_win(self, position: Position, key: Move, others: Sequence[Move]) -> bool:
        wins = self.prover.wins
        return wins(position, key) and not any(wins(position, move) for move in others)
