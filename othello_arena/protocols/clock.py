"""A game clock: main time, with GGF's increment or GTP's periods of overtime."""

import math
from dataclasses import dataclass, replace

SPARE_MOVES = 2
"""Time is shared as if this many more moves were to come, since passes can bring extra turns."""


@dataclass(frozen=True)
class Clock:
    """One side's clock, in seconds. Each period of overtime is for `period_moves` moves."""

    left: float
    period: float = 0.0
    period_moves: int = 0
    moves_left: int = 0
    """In this period of overtime. Zero during the main time."""
    increment: float = 0.0
    """Added after each move."""

    def allowance(self, empty_cells: int) -> float:
        """The seconds for the next move, if all the moves to come get the same."""
        return self.portion(1 / (empty_cells // 2 + SPARE_MOVES))

    def portion(self, share: float) -> float:
        """The seconds for a move that gets this share of the main time, and its own extra time."""
        if self.moves_left:
            return self.left / self.moves_left
        overtime = self.period / self.period_moves if self.period_moves else 0.0
        increment = min(self.increment, self.left * (1 - share) / 2)  # it comes only after the move
        return self.left * share + overtime + increment

    def after_move(self, seconds: float) -> Clock:
        left, moves_left = self.left - seconds + self.increment, self.moves_left
        if not moves_left:
            if left > 0 or not self.period_moves:
                return replace(self, left=left)
            left, moves_left = left + self.period, self.period_moves
        if moves_left == 1:
            return replace(self, left=self.period, moves_left=self.period_moves)
        return replace(self, left=left, moves_left=moves_left - 1)


def read_ggf_clock(text: str) -> Clock | None:
    """Read `main/increment/extension`. The extension is not used: to need it is to lose.

    A game without a clock has no main time, or zero.
    """
    main, increment, *_extension = map(read_ggf_time, f"{text}/".split("/"))
    return Clock(main, increment=increment) if main else None


def read_ggf_time(text: str) -> float:
    """Read `[[hours:]minutes:]seconds`, up to any comma. Anything else counts as zero."""
    seconds = 0.0
    try:
        for part in text.partition(",")[0].split(":"):
            seconds = 60 * seconds + float(part)
    except ValueError:
        return 0.0
    return seconds if 0 < seconds < math.inf else 0.0
