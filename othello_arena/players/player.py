"""The Player protocol."""

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.jit.cancel import Cancel


class Player(Protocol):
    """A player of one game. Two threads may use it at once."""

    @property
    def unpredictable(self) -> bool:
        """Whether it is stochastic enough that a match needs no set openings."""

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        """Pick a legal move in each position, which must have one. May raise CancelledError."""


@runtime_checkable
class Scorer(Protocol):
    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """Return [position, cell]: each move's score for the side to move, or NaN if illegal."""


class ScoringPlayer(Player, Scorer, Protocol):
    """A player that can also score every move."""


@runtime_checkable
class Ponderer(Protocol):
    def ponder(self, boards: Boards, cancel: Cancel) -> None:
        """Think on the other side's time, in positions where that side is to move.

        It returns when cancelled, or sooner once more thought is of no use, and raises nothing.
        """


@runtime_checkable
class HasPolicy(Protocol):
    def policy(self, boards: Boards) -> NDArray[np.float32]:
        """Return [position, cell]: each move's probability before search, or NaN if illegal."""


def no_moves(boards: Boards) -> Moves:
    return np.empty(len(boards), np.int64)


def no_scores(boards: Boards) -> NDArray[np.float32]:
    return np.full((len(boards), CELLS), np.nan, np.float32)


def choose_move(
    game: Game, player: Player, position: Position, rng: np.random.Generator, cancel: Cancel
) -> Move:
    """Pick one move in an unfinished game. A forced move or pass is played without search."""
    moves = game.legal_moves(position)
    return moves[0] if len(moves) == 1 else int(player.choose(boards_of(position), rng, cancel)[0])
