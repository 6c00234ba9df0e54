"""The exact solver protocol."""

from typing import NamedTuple, Protocol

from othello_arena.games.game import Move, Position
from othello_arena.jit.cancel import Cancel


class Solution(NamedTuple):
    score: int
    """For the side to move, after perfect play by both."""
    move: Move | None
    """A best move. None if the game is over."""
    nodes: int


class Solver(Protocol):
    def solve(self, position: Position, cancel: Cancel) -> Solution:
        """Find the exact score and a best move. May raise CancelledError."""
