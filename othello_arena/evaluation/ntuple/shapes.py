"""Tuple sets: which cells an n-tuple network reads, and how it divides a game into phases.

A stored network's weights follow its tuple set, so a released set never changes. Other shapes or
phases make a new set, with a new id in TUPLE_SETS.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Place
from othello_arena.games.othello import SIDE

type TupleShape = tuple[Place, ...]
type TupleCells = tuple[int, ...]
"""Cells in the order of their digits in a weight's index, the lowest digit first."""

DEFAULT_TUPLE_SET = 0
"""The id of the set in a file that names none."""
MIN_PHASE_PLIES = 5


@dataclass(frozen=True)
class TupleSet(ABC):
    game: Game
    allows_probcut: ClassVar[bool]
    """Whether its networks predict a disc difference, as ProbCut needs."""

    @abstractmethod
    def shapes(self) -> Iterator[TupleShape]:
        """Yield each shape in one orientation. Its symmetric images are implied."""

    @abstractmethod
    def phase_counts(self) -> range:
        """Return the numbers of phases that a network may have."""

    @abstractmethod
    def phase(self, empties: NDArray[np.int_], phase_count: int) -> NDArray[np.int_]:
        """Return the phase for each number of empty cells."""

    def mobility_states(self) -> int:
        """Return the number of weights for each configuration of a tuple's discs: 1 or 4.

        With 4, the weight also depends on who has a move on its cells: neither, me, opp or both.
        """
        return 1

    def symmetric_tuples(self) -> list[list[TupleCells]]:
        """List each distinct shape's cells under every symmetry. They share one weight table."""
        game = self.game
        found: dict[frozenset[frozenset[int]], list[TupleCells]] = {}
        for shape in self.shapes():
            images = zip(*(game.symmetric_places(*place) for place in shape), strict=True)
            tuples = [tuple(game.cell_at(*place) for place in image) for image in images]
            found.setdefault(frozenset(map(frozenset, tuples)), tuples)
        return list(found.values())


class OthelloTuples(TupleSet):
    """Edges, corners, rows and diagonals, in phases of equal length."""

    allows_probcut = True

    def shapes(self) -> Iterator[TupleShape]:
        size = self.game.columns
        yield (*_block(size, 1), (1, 1), (size - 2, 1))  # an edge with its X-squares
        yield _block(3, 3)
        yield _block(min(size, 5), 2)
        if size > 4:
            yield tuple((column, row) for row in range(4) for column in range(4 - row))
            yield ((0, 0), (size - 1, 0), *_block(4, 2, left=size // 2 - 2))
            yield _block(3, 3, left=1, top=1)
        for row in range(1, size // 2):
            yield _block(size, 1, top=row)
        if size < SIDE:
            yield from (_diagonal(size, length) for length in range(4, size + 1))
            return
        # On 8x8 plain diagonals stop improving within minutes, so each adds cells near a corner.
        yield (*_diagonal(size, 5), (1, 1), (6, 6), (1, 5), (2, 6))
        yield (*_diagonal(size, 6), (0, 1), (6, 7), (1, 6))
        yield (*_diagonal(size, 7), (0, 0), (7, 7))
        yield (*_diagonal(size, 8), (1, 0), (0, 1))
        yield (*_block(2, 2), (2, 1), (3, 1), (1, 2), (1, 3), (2, 2), (3, 3))
        yield (*_block(4, 2, left=2, top=1), (3, 3), (4, 3))

    def phase_counts(self) -> range:
        return range(1, math.ceil(self._plies / MIN_PHASE_PLIES) + 1)

    def phase(self, empties: NDArray[np.int_], phase_count: int) -> NDArray[np.int_]:
        return np.clip(empties - 1, 0, self._plies - 1) * phase_count // self._plies

    def mobility_states(self) -> int:
        return 4 if self.game.columns == SIDE else 1

    @property
    def _plies(self) -> int:
        return self.game.empty_count(self.game.start)


class ConnectTuples(TupleSet):
    """Lines with the cells beneath them, wherever they fit, in one phase for each side to move."""

    allows_probcut = False

    def shapes(self) -> Iterator[TupleShape]:
        columns, rows = self.game.columns, self.game.rows
        outlines = [(4, 2, 0), (4, 2, 1), (2, 4, 0), (columns, 1, 0)]
        if columns < 7:
            outlines += [(3, 3, 0), (3, 3, 1)]
        for width, height, slant in outlines:
            for top in range(rows - height - slant * (width - 1) + 1):
                for left in range(columns - width + 1):
                    yield _block(width, height, left, top, slant)

    def phase_counts(self) -> range:
        return range(2, 3)

    def phase(self, empties: NDArray[np.int_], phase_count: int) -> NDArray[np.int_]:
        return empties % 2  # who moved first matters more than how late it is


TUPLE_SETS: dict[str, dict[int, type[TupleSet]]] = {
    "othello": {DEFAULT_TUPLE_SET: OthelloTuples},
    "connect": {DEFAULT_TUPLE_SET: ConnectTuples},
}
"""By family, and by the id that a model file stores."""


def get_tuple_set(game: Game, id: int = DEFAULT_TUPLE_SET) -> TupleSet:
    known = TUPLE_SETS[game.family]
    if id not in known:
        raise ValueError(f"this version has no tuple set {id}")
    return known[id](game)


def _block(width: int, height: int, left: int = 0, top: int = 0, slant: int = 0) -> TupleShape:
    return tuple((left + c, top + r + slant * c) for r in range(height) for c in range(width))


def _diagonal(size: int, length: int) -> TupleShape:
    return _block(length, 1, top=size - length, slant=1)
