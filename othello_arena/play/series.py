"""The score between two people over several games."""

from typing import NamedTuple

from othello_arena.games.game import Outcome, Side


class Series(NamedTuple):
    """The wins of whoever now moves first and second, so a `Side` indexes it, and the draws."""

    first: int = 0
    second: int = 0
    draws: int = 0

    def counting(self, outcome: Outcome | None) -> Series:
        """Add a game, if it is over."""
        if outcome is None:
            return self
        return Series(
            self.first + (outcome.winner is Side.FIRST),
            self.second + (outcome.winner is Side.SECOND),
            self.draws + (outcome.winner is None),
        )

    def swapped(self) -> Series:
        return Series(self.second, self.first, self.draws)
