"""The interface between the NBoard and GTP servers and the player that they serve."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.clock import Clock


class Limits(NamedTuple):
    """The search limits that the other program asks for."""

    depth: int | None = None
    seconds: float | None = None
    """For this move."""
    clock: Clock | None = None
    """The clock that `seconds` is an even share of, for a player that can share it better."""


class Variation(NamedTuple):
    """A move and the best play after it, as far as that is known."""

    moves: tuple[Move, ...]
    score: float
    """For the side that makes the first move. NaN from a player that keeps no scores."""


class SearchReport(NamedTuple):
    """The result of one iteration of a search."""

    variations: list[Variation]
    """At least one, best first."""
    depth: int | None = None
    """In plies. None from a player that does not search to a depth."""
    exact: bool = False
    """Whether the scores are the final disc differences with perfect play."""
    nodes: int | None = None
    """Since the search began. None from a player that does not count them."""


class EngineBackend(Protocol):
    """In every position the side to move can place a disc. Any method may raise UserError."""

    @property
    def name(self) -> str: ...

    def prepare(self, game: Game) -> None:
        """Get ready to play on this board, or refuse it."""

    def choose(self, game: Game, position: Position, limits: Limits, cancel: Cancel) -> Move: ...

    def think(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> Iterator[SearchReport]:
        """Choose a move, reporting as the search deepens. The last report has the choice."""

    def rank(
        self, game: Game, position: Position, count: int, limits: Limits, cancel: Cancel
    ) -> Iterator[SearchReport]:
        """Report the best `count` moves as the search deepens."""

    def evaluate(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> SearchReport:
        """Find the best move, with a score that is in discs whatever the player's own scale."""
