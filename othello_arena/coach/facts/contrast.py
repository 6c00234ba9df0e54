"""Two lines from one position, the played move's and the best move's, laid side by side."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from othello_arena.coach.reason import Reason
from othello_arena.games.game import Game, Move, Position, Side


class Branch:
    """A line and its positions: `moves[ply]` is played in `positions[ply]`."""

    def __init__(self, game: Game, start: Position, moves: Iterable[Move]) -> None:
        self.moves = tuple(moves)
        self.positions = tuple(accumulate(self.moves, game.play, initial=start))
        self.end = self.positions[-1]
        self.outcome = game.outcome(self.end)

    def turns(self, side: Side, plies: int | None = None) -> dict[int, Move]:
        """Return the side's moves among the first `plies`, by ply."""
        moves = enumerate(self.moves[:plies])
        return {ply: move for ply, move in moves if self.positions[ply].side == side}

    def flipped(self, ply: int) -> int:
        return self.positions[ply].opp & self.positions[ply + 1].opp

    def is_won_by(self, side: Side) -> bool:
        return self.outcome is not None and self.outcome.winner == side


class Gain(NamedTuple):
    """Where to look for something that a side gets in `branch` and not in `other`."""

    name: str
    """`given` for the opponent in the played line, and `missed` for the mover in the best one."""
    side: Side
    branch: Branch
    other: Branch


class Fact(NamedTuple):
    weight: float
    """How telling it is. In Othello it is very roughly what such a fact costs in discs."""
    wording: str
    branch: Branch
    """The line that shows it."""
    ply: int
    cells: Iterable[int] = ()
    counts: tuple[int, ...] = ()
    shown: int = 4
    """The line goes on for this many plies, even if the fact is on the board sooner."""


class Contrast(NamedTuple):
    game: Game
    played: Branch
    best: Branch
    is_hint: bool = False

    @property
    def start(self) -> Position:
        return self.played.positions[0]

    @property
    def us(self) -> Side:
        return self.start.side

    @property
    def them(self) -> Side:
        return self.start.side.other

    @property
    def subject(self) -> Branch:
        """The line that is being explained, which shows a fact that either line could show."""
        return self.best if self.is_hint else self.played

    @property
    def shared_plies(self) -> int:
        return min(len(self.played.moves), len(self.best.moves))

    @property
    def gains(self) -> tuple[Gain, Gain]:
        return (
            Gain("given", self.them, self.played, self.best),
            Gain("missed", self.us, self.best, self.played),
        )

    def reason(self, fact: Fact) -> Reason:
        other = self.best if fact.branch is self.played else self.played
        line = fact.branch.moves[: max(fact.ply, fact.shown)]
        return Reason(
            fact.wording,
            self.us,
            self.played.moves[0],
            self.best.moves[0],
            line,
            other.moves[: len(line)],
            fact.ply,
            tuple(fact.cells),
            fact.counts,
            self.is_hint,
        )


type Finder = Callable[[Contrast], Iterator[Fact]]
"""Yields facts that make the same point, of which only the weightiest is told."""
