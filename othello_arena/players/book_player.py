"""A player that probes an opening book before it searches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import positions_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Ponderer, ScoringPlayer, no_moves
from othello_arena.search.book.book import OpeningBook


@dataclass(frozen=True)
class BookPlayer:
    book: OpeningBook
    search: ScoringPlayer
    """It plays the positions that the book lacks, and scores moves: a book lists only the best."""
    unpredictable = False

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        for row, position in enumerate(positions_of(boards)):
            if entry := self.book.probe(position):
                moves[row] = rng.choice(entry.moves)
            else:
                (moves[row],) = self.search.choose(boards[row : row + 1], rng, cancel)
        cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        return self.search.score_moves(boards, cancel)

    def ponder(self, boards: Boards, cancel: Cancel) -> None:
        if isinstance(self.search, Ponderer):
            self.search.ponder(boards, cancel)
