"""What `serve` needs of the player behind it."""

from typing import NamedTuple, Protocol

from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.cancel import Cancel


class Limits(NamedTuple):
    """What the other program asks for."""

    depth: int | None = None
    seconds: float | None = None
    """For this move."""


class EngineBackend(Protocol):
    """Positions are never finished ones. Any method may raise UserError."""

    @property
    def name(self) -> str: ...

    def prepare(self, game: Game) -> None:
        """Refuses a board on which it cannot play."""

    def choose(self, game: Game, position: Position, limits: Limits, cancel: Cancel) -> Move: ...

    def rank(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> list[tuple[Move, float]]:
        """At least one move, with its score, best first."""
