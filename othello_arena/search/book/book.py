"""The opening book protocol."""

from typing import Any, NamedTuple, Protocol

from othello_arena.games.game import Move, Position


class BookEntry[Score: float](NamedTuple):
    score: Score
    """For the side to move, on the scale of final scores: a whole number where it is exact."""
    moves: tuple[Move, ...]
    """At least one. They are legal and equally good, and the engine picks among them at random."""


class OpeningBook(Protocol):
    def probe(self, position: Position) -> BookEntry[Any] | None:
        """Look a position up by `me` and `opp` alone. Return None if it is not in the book."""
