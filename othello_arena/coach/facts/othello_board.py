"""The parts of an Othello board that players talk about, as bitboards in Python."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from othello_arena.evaluation.othello_features import border_of, stable_discs
from othello_arena.games.game import Game, Position, Side
from othello_arena.games.othello import neighbours
from othello_arena.games.rules import PASS, Rules
from othello_arena.jit.bitboard import Bitboard, u64
from othello_arena.jit.compiler import kernel

MIN_WALL = 4
ENDGAME = 0.2
"""With less than this share of the board empty, discs count for more than shape."""


class Geometry(NamedTuple):
    corners: int
    rim: int
    edges: tuple[tuple[int, ...], ...]
    """Each edge's cells from corner to corner, once in each direction."""
    straights: tuple[int, ...]
    """Every run of MIN_WALL cells along a row or a column."""


@cache
def geometry(game: Game) -> Geometry:
    rows, columns = map(int, border_of(game))
    span = range(game.rows)
    across = [tuple(game.cell_at(column, row) for column in span) for row in span]
    down = list(zip(*across, strict=True))
    edges = (across[0], across[-1], down[0], down[-1])
    straights = tuple(
        mask_of(line[first : first + MIN_WALL])
        for line in (*across, *down)
        for first in range(game.rows - MIN_WALL + 1)
    )
    both_ways = edges + tuple(edge[::-1] for edge in edges)
    return Geometry(rows & columns, rows | columns, both_ways, straights)


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def around(cells: int) -> int:
    """Return the cells and all that touch them."""
    return int(neighbours(u64(cells)))


def empty_cells(game: Game, position: Position) -> int:
    return game.mask & ~(position.me | position.opp)


def is_endgame(game: Game, position: Position) -> bool:
    return game.empty_count(position) < ENDGAME * len(game.cells)


def moves_of(game: Game, position: Position) -> int:
    return mask_of(move for move in game.legal_moves(position) if move != PASS)


def risky_cells(game: Game, position: Position) -> int:
    """Return the X- and C-squares of the empty corners."""
    corners = geometry(game).corners
    return around(corners & empty_cells(game, position)) & ~corners


def frontier(game: Game, position: Position, side: Side) -> int:
    """Return the side's discs that touch an empty cell."""
    return position.discs(side) & around(empty_cells(game, position))


def walls(game: Game, position: Position, side: Side) -> int:
    """Return the side's frontier discs that stand MIN_WALL in a row or column, off the edges."""
    shape, found = geometry(game), 0
    discs = frontier(game, position, side) & ~shape.rim
    for straight in shape.straights:
        if discs & straight == straight:
            found |= straight
    return found


def regions(game: Game, position: Position) -> Iterator[int]:
    """Yield each group of empty cells that touch one another, also diagonally."""
    empty = empty_cells(game, position)
    while empty:
        region = empty & -empty
        while (grown := around(region) & empty) != region:
            region = grown
        yield region
        empty ^= region


def stable(game: Game, position: Position, side: Side) -> int:
    """Return discs of the side that can never be flipped. It may miss some."""
    return _stable(game.rules, u64(position.discs(side)), u64(position.me | position.opp))


@kernel
def _stable(rules: Rules, discs: Bitboard, occupied: Bitboard) -> Bitboard:
    return stable_discs(rules, discs, occupied)
