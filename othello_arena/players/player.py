"""The Player protocol."""

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.jit.cancel import Cancel


class Player(Protocol):
    """Made for one game. Two threads may use it at once."""

    @property
    def unpredictable(self) -> bool:
        """Whether chance alone makes its games differ, so that a match needs no set openings."""

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        """A legal move for each position; every one has some. May raise CancelledError."""


@runtime_checkable
class Scorer(Protocol):
    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """For each position and cell, how good that move is; NaN where it is not legal."""


class ScoringPlayer(Player, Scorer, Protocol):
    """A player that can also score every move."""


@runtime_checkable
class HasPolicy(Protocol):
    def policy(self, boards: Boards) -> NDArray[np.float32]:
        """For each position and cell, that move's probability before any search; else NaN."""


def no_moves(boards: Boards) -> Moves:
    return np.empty(len(boards), np.int64)


def no_scores(boards: Boards) -> NDArray[np.float32]:
    return np.full((len(boards), CELLS), np.nan, np.float32)


def choose_move(
    game: Game, player: Player, position: Position, rng: np.random.Generator, cancel: Cancel
) -> Move:
    """One move in a game that is not over. A forced move or pass takes no thought."""
    moves = game.legal_moves(position)
    return moves[0] if len(moves) == 1 else int(player.choose(boards_of(position), rng, cancel)[0])
