"""GTP's clock: main time, and then overtime in periods of so many moves."""

from dataclasses import dataclass, replace

SPARE_MOVES = 2
"""Time is shared as if this many more were to come, since passes can bring extra turns."""


@dataclass(frozen=True)
class Clock:
    """One side's."""

    left: float
    period: float = 0.0
    period_moves: int = 0
    moves_left: int = 0
    """In this period of overtime. Zero during the main time."""

    def allowance(self, empty_cells: int) -> float:
        """The seconds for the next move."""
        if self.moves_left:
            return self.left / self.moves_left
        overtime = self.period / self.period_moves if self.period_moves else 0.0
        return self.left / (empty_cells // 2 + SPARE_MOVES) + overtime

    def after_move(self, seconds: float) -> Clock:
        left, moves_left = self.left - seconds, self.moves_left
        if not moves_left:
            if left > 0 or not self.period_moves:
                return replace(self, left=left)
            left, moves_left = left + self.period, self.period_moves
        if moves_left == 1:
            return replace(self, left=self.period, moves_left=self.period_moves)
        return replace(self, left=left, moves_left=moves_left - 1)
