"""A position's score, which knows whose point of view it takes."""

from typing import NamedTuple

from othello_arena.games.game import Game, Outcome, Side


class Score(NamedTuple):
    """Scores for the same side compare by value. Each family's analyser defines the unit."""

    value: float
    exact: bool
    side: Side
    """A positive value is good for this side."""

    @classmethod
    def of(cls, outcome: Outcome) -> Score:
        """Return the score of a game that was played to its end."""
        return cls(outcome.score, True, Side.FIRST)

    def for_side(self, side: Side) -> Score:
        """Return the same score from that side's point of view."""
        # Subtracting, unlike negating, never gives -0.0.
        return self if side == self.side else Score(0 - self.value, self.exact, side)


def within_board(game: Game, value: float) -> float:
    """Limit an evaluator's estimate, which can overshoot, to what the board can hold."""
    return min(max(value, -len(game.cells)), len(game.cells))
