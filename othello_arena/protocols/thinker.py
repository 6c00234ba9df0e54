"""What `serve` needs of the player behind it."""

from typing import Protocol

from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.cancel import Cancel


class Thinker(Protocol):
    """Positions are never finished ones. Any method may raise UserError."""

    @property
    def name(self) -> str: ...

    def prepare(self, game: Game) -> None:
        """Refuses a board on which it cannot play."""

    def choose(self, game: Game, position: Position, cancel: Cancel) -> Move: ...

    def rank(self, game: Game, position: Position, cancel: Cancel) -> list[tuple[Move, float]]:
        """At least one move, with its score, best first."""
