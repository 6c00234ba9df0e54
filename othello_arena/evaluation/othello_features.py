"""Classic Othello features: corners, mobility, frontier, stability and parity."""

from functools import cache
from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.othello import INNER_COLUMNS, NOT_LEFT, NOT_RIGHT, SIDE, neighbours
from othello_arena.games.rules import Rules, legal
from othello_arena.jit.bitboard import EMPTY, FULL, Bitboard, popcount, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.simd import broadcast, reduce_or, vec4

CENTRE = u64(0x0000001818000000)
INNER_ROWS = u64(0x00FFFFFFFFFFFF00)


class Features(NamedTuple):
    """For the side that has just moved. Most are its count minus the other side's."""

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
    """The bitboards of a board's edges."""

    rows: Bitboard
    """The top and bottom rows."""
    columns: Bitboard


@cache
def border_of(game: Game) -> Border:
    ends = (0, game.rows - 1)
    rows = sum(1 << cell for cell in game.cells if game.locate(cell)[1] in ends)
    columns = sum(1 << cell for cell in game.cells if game.locate(cell)[0] in ends)
    return Border(u64(rows), u64(columns))


def usual_sizes(game: Game) -> Features:
    """Return each feature's typical magnitude."""
    side, cells = game.rows, len(game.cells)
    return Features(2, 2, cells // 3, cells // 2, 4, side, side, side, 2, 3, side, side, 2)


@inline
def features(rules: Rules, border: Border, own: Bitboard, theirs: Bitboard) -> Features:
    empty = rules.cells & ~(own | theirs)
    corners, edges = border.rows & border.columns, border.rows | border.columns
    near_empty_corners = neighbours(corners & empty)
    return Features(
        popcount(own & corners),
        popcount(theirs & corners),
        _difference(own, theirs, rules.cells),
        popcount(empty),
        _difference(own, theirs, CENTRE),
        popcount(legal(rules, own, theirs)),
        popcount(legal(rules, theirs, own)),
        _difference(own, theirs, neighbours(empty)),
        _difference(own, theirs, near_empty_corners & ~edges),
        _difference(own, theirs, near_empty_corners & edges),
        _difference(own, theirs, edges),
        _difference(own, theirs, _stable_edges(border, own, theirs)),
        1 - 2 * (popcount(empty) & 1),
    )


@inline
def _difference(own: Bitboard, theirs: Bitboard, cells: Bitboard) -> int:
    return popcount(own & cells) - popcount(theirs & cells)


@inline
def _stable_edges(border: Border, own: Bitboard, theirs: Bitboard) -> Bitboard:
    """Flood-fill from the corners along the edges, one lane for each colour and direction."""
    rows, columns = border
    runs = vec4(own, own, theirs, theirs) & vec4(rows, columns, rows, columns)
    step, reached = vec4(1, SIDE, 1, SIDE), runs & broadcast(rows & columns)
    for _ in range(SIDE - 2):
        reached |= runs & ((reached << step) | (reached >> step))
    return u64(reduce_or(reached))


@inline
def stable_discs(rules: Rules, discs: Bitboard, occupied: Bitboard) -> Bitboard:
    """Return those of `discs` that can never be flipped. It may miss some, and never adds one.

    A disc is stable if, on each of its four lines, the line is full or the disc touches the rim or
    a stable disc of its colour.
    """
    step, board = vec4(1, 8, 9, 7), broadcast(rules.cells)
    # Kogge-Stone fill: spread each empty cell along its lines by one step, then two, then four.
    up = down = broadcast(rules.cells & ~occupied)
    may_go_up = vec4(NOT_LEFT, FULL, NOT_LEFT, NOT_RIGHT)
    may_go_down = vec4(NOT_RIGHT, FULL, NOT_RIGHT, NOT_LEFT)
    leap = step
    for _ in range(3):
        up |= may_go_up & (up << leap)
        down |= may_go_down & (down >> leap)
        may_go_up &= may_go_up << leap
        may_go_down &= may_go_down >> leap
        leap += leap
    inside = (board << step) & (board >> step)
    inside &= vec4(INNER_COLUMNS, INNER_ROWS, INNER_COLUMNS, INNER_COLUMNS)
    exposed = (up | down) & inside

    stable = EMPTY
    while True:
        unsupported = ((broadcast(stable) << step) | (broadcast(stable) >> step)) ^ broadcast(FULL)
        grown = discs & ~u64(reduce_or(exposed & unsupported))
        if grown == stable:
            return stable
        stable = grown
