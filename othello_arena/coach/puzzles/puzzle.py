"""A puzzle, what identifies it, and its themes."""

import datetime
from typing import NamedTuple

from othello_arena.games.game import Game, Move, Position
from othello_arena.i18n import N_

LEVELS = range(1, 6)
DAILY_LEVELS = (1, 2, 2, 3, 3, 4, 4)
"""From Monday to Sunday."""


class PuzzleId(NamedTuple):
    """All that a puzzle depends on."""

    game: Game
    level: int
    seed: int
    number: int = 0

    @classmethod
    def daily(cls, game: Game, day: datetime.date) -> PuzzleId:
        """The seed is the date as a number, such as 20270107."""
        return cls(game, DAILY_LEVELS[day.weekday()], int(f"{day:%Y%m%d}"))


class Theme(NamedTuple):
    """What is true of a puzzle's solution. `title` and `tip` are to be translated."""

    id: str
    title: str
    tip: str
    """Points to the idea, without naming the move."""


class Puzzle(NamedTuple):
    id: PuzzleId
    lead_up: tuple[Move, ...]
    """The game that led to it, from the usual start. Passes are included here and below."""
    position: Position
    solution: tuple[Move, ...]
    """The only winning move, and perfect play to the end."""
    theme: Theme


SACRIFICE = Theme("sacrifice", N_("Sacrifice"), N_("Let your opponent have a corner."))
WEDGE = Theme("wedge", N_("Wedge"), N_("Play on an edge, between two of your opponent's discs."))
FORCED_PASS = Theme("pass", N_("Forced pass"), N_("Leave your opponent without a move."))
CORNER_TRAP = Theme("corner-trap", N_("Corner trap"), N_("Do not take a corner yet."))
X_SQUARE = Theme("x-square", N_("X-square"), N_("Play diagonally next to an empty corner."))
PARITY = Theme("parity", N_("Parity"), N_("Play in a region with an odd number of empty cells."))
MOBILITY = Theme("mobility", N_("Mobility"), N_("Leave your opponent the fewest moves."))
FEWEST_FLIPS = Theme("fewest-flips", N_("Less is more"), N_("Flip as few discs as you can."))
COUNTING = Theme("counting", N_("Counting"), N_("Read each move to the end, and count."))

ZUGZWANG = Theme(
    "zugzwang", N_("Zugzwang"), N_("In the end, your opponent must play under your threat.")
)
QUIET_MOVE = Theme("quiet", N_("Quiet move"), N_("Begin with a move that needs no block."))
FORCING = Theme("forcing", N_("Forcing moves"), N_("Make your opponent block at every move."))
DOUBLE_THREAT = Theme(
    "double-threat", N_("Double threat"), N_("Aim to threaten a win in two columns at once.")
)
STACKED_THREATS = Theme(
    "stacked-threats", N_("Stacked threats"), N_("Aim for two threats, one on top of the other.")
)
