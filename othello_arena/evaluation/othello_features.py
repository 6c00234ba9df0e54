"""What the evolved network sees of an Othello position: a few counts."""

from functools import cache
from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.othello import SIDE, neighbours
from othello_arena.games.rules import Rules, legal
from othello_arena.jit.bitboard import Bitboard, popcount, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.simd import broadcast, reduce_or, vec4

CENTRE = u64(0x0000001818000000)


class Features(NamedTuple):
    """For the side that has just moved. Most count its discs less the other side's."""

    own_corners: int
    their_corners: int
    discs: int
    empties: int
    centre: int
    own_moves: int
    their_moves: int
    frontier: int
    """Discs that touch an empty cell."""
    x_squares: int
    """Diagonally next to an empty corner."""
    c_squares: int
    """On an edge, next to an empty corner."""
    edges: int
    stable_edges: int
    """Joined to a corner by an unbroken run, so that they can never be flipped."""
    parity: int
    """1 if it would have the last move in a game without passes, and otherwise -1."""


FEATURE_COUNT = len(Features._fields)


class Border(NamedTuple):
    rows: Bitboard
    """The top and the bottom one."""
    columns: Bitboard


@cache
def border_of(game: Game) -> Border:
    ends = (0, game.rows - 1)
    rows = sum(1 << cell for cell in game.cells if game.locate(cell)[1] in ends)
    columns = sum(1 << cell for cell in game.cells if game.locate(cell)[0] in ends)
    return Border(u64(rows), u64(columns))


def usual_sizes(game: Game) -> Features:
    """Roughly how large each count gets."""
    side, cells = game.rows, len(game.cells)
    return Features(2, 2, cells // 3, cells // 2, 4, side, side, side, 2, 3, side, side, 2)


@inline
def features(rules: Rules, border: Border, own: Bitboard, theirs: Bitboard) -> Features:
    empty = rules.cells & ~(own | theirs)
    corners, edges = border.rows & border.columns, border.rows | border.columns
    risky = neighbours(corners & empty)
    return Features(
        popcount(own & corners),
        popcount(theirs & corners),
        _lead(own, theirs, rules.cells),
        popcount(empty),
        _lead(own, theirs, CENTRE),
        popcount(legal(rules, own, theirs)),
        popcount(legal(rules, theirs, own)),
        _lead(own, theirs, neighbours(empty)),
        _lead(own, theirs, risky & ~edges),
        _lead(own, theirs, risky & edges),
        _lead(own, theirs, edges),
        _lead(own, theirs, _anchored(border, own, theirs)),
        1 - 2 * (popcount(empty) & 1),
    )


@inline
def _lead(own: Bitboard, theirs: Bitboard, cells: Bitboard) -> int:
    return popcount(own & cells) - popcount(theirs & cells)


@inline
def _anchored(border: Border, own: Bitboard, theirs: Bitboard) -> Bitboard:
    """Floods from the corners along the edges, one lane for each colour and direction."""
    rows, columns = border
    runs = vec4(own, own, theirs, theirs) & vec4(rows, columns, rows, columns)
    step, reached = vec4(1, SIDE, 1, SIDE), runs & broadcast(rows & columns)
    for _ in range(SIDE - 2):
        reached |= runs & ((reached << step) | (reached >> step))
    return u64(reduce_or(reached))
