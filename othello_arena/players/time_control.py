"""Time management: how long one move may take, under a limit for each move or a game clock."""

import itertools
import math
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from othello_arena.jit.cancel import searching_time
from othello_arena.protocols.clock import Clock
from othello_arena.search.alphabeta.context import Deadlines

SOFT_TIME_SHARE = 0.4
"""After this share of a move's limit, a plain search begins no midgame iteration."""
FULL_TIME_EMPTIES = 28
"""With at most this many empty cells it has no soft limit, since a solve may be in reach."""

CLOCK_SHARES = (0.55, 1.3, 3.0)
"""The soft, extended and hard limits under a clock, as multiples of the move's share of it."""
MAX_SHARE = 0.5
"""Of the main time that is left, so that some always remains."""
LAG_SECONDS = 0.001
"""Set aside for each empty cell, since even a move that needs no search takes time."""
DOUBLING_EMPTIES = 12
"""A move's share doubles every so many plies: late in the midgame, time prevents most errors."""
SOLVE_EMPTIES, SOLVE_SECONDS, SOLVE_GROWTH = 21, 0.15, 2.4
"""A solve from so many empty cells takes about so long, and each further cell multiplies that."""
REMEMBERED_MOVES = 1 << 15


class MoveTime(NamedTuple):
    """One move's limits in seconds, with the meanings of `Deadlines`."""

    soft: float
    extended: float
    hard: float

    def capped(self, seconds: float) -> MoveTime:
        return MoveTime(*(min(limit, searching_time(seconds)) for limit in self))

    def from_now(self) -> Deadlines:
        now = time.perf_counter_ns()
        return Deadlines(*(now + int(limit * 1e9) for limit in self))


def fixed_time(seconds: float, empties: int, *, saving: bool) -> MoveTime:
    """Use nearly all of `seconds`, unless `saving` the midgame iterations that may not finish."""
    soft = seconds * SOFT_TIME_SHARE if saving and empties > FULL_TIME_EMPTIES else seconds
    return MoveTime(soft, soft, seconds).capped(seconds)


def clock_time(clock: Clock, empties: int) -> MoveTime:
    """Share a clock among the moves up to the solve. Those after it take next to no time."""
    clock = replace(clock, left=max(clock.left - LAG_SECONDS * empties, clock.left / 2, 0.0))
    solving_time = max(clock.left / 4, LAG_SECONDS)
    solved_at = SOLVE_EMPTIES + math.log(solving_time / SOLVE_SECONDS, SOLVE_GROWTH)
    moves = max(math.ceil((empties - solved_at) / 2), 0) + 2
    share = 1 / sum(2 ** (2 * move / DOUBLING_EMPTIES) for move in range(moves))
    soft, extended, hard = (clock.portion(min(share * times, MAX_SHARE)) for times in CLOCK_SHARES)
    return MoveTime(soft, extended, hard).capped(hard)


class GameClocks:
    """The clocks of a player that is shown only positions, perhaps of many games in turn.

    A game's earlier positions have a subset of its discs' cells. So a position gets the least time
    that was left after any such one: never more than its own game has, and seldom less.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds, self._count = seconds, itertools.count()
        self._occupied = np.zeros(REMEMBERED_MOVES, np.uint64)
        self._left = np.full(REMEMBERED_MOVES, seconds)

    def left(self, occupied: int) -> float:
        cells = np.uint64(occupied)
        earlier = (self._occupied | cells == cells) & (self._occupied != cells)
        return float(self._left.min(where=earlier, initial=self._seconds))

    def record(self, occupied: int, left: float) -> None:
        """Note the time that is left after the move in a position."""
        slot = next(self._count) % REMEMBERED_MOVES
        self._occupied[slot], self._left[slot] = occupied, left
