"""Observations and actions for reinforcement learning, laid out as in PettingZoo's Connect Four.

Planes are [row, column, 2] as the board is drawn: the discs of the side to move, then the other's.
An action is a column in Connect. In Othello it is row * columns + column, and one more is the pass.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import ConnectRules
from othello_arena.games.encoding import action_count
from othello_arena.games.game import Game, Move
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import PASS, Boards, Rules, can_pass, legal, transform
from othello_arena.jit.bitboard import EMPTY, FULL, U64, Bitboard, lsb, u64
from othello_arena.jit.compiler import dispatched, implements, inline, kernel
from othello_arena.jit.unpack import unpack_bits
from othello_arena.jit.vector import store

type Bytes = NDArray[np.int8]
type MoveSets = NDArray[np.uint64]
"""A bitboard of legal moves for each position."""

OVERRUN = 128
"""A board is written as 64 cells, whatever its size. The next board covers the excess."""
TRANSPOSE_AND_FLIP = 5


class Layout(NamedTuple):
    rules: Rules
    rows: int
    columns: int
    actions: int
    """Their number, with any pass."""
    has_pass: bool


@cache
def layout_of(game: Game) -> Layout:
    has_pass = {"othello": True, "connect": False}[game.family]
    return Layout(game.rules, game.rows, game.columns, action_count(game) + has_pass, has_pass)


def action_total(game: Game) -> int:
    return layout_of(game).actions


@cache
def action_numbers(game: Game) -> dict[Move, int]:
    """Map every move to its action, the pass too where there is one."""
    numbers = {cell: game.action(cell) for cell in game.cells}
    return numbers | {PASS: action_count(game)} if layout_of(game).has_pass else numbers


def observe(
    game: Game, boards: Boards, moves: MoveSets | None = None
) -> tuple[Bytes, NDArray[np.bool_]]:
    """Return the planes, [position, row, column, 2], and the legal actions, [position, action].

    `moves` saves generating the legal moves again.
    """
    layout = layout_of(game)
    buffers = new_buffers(layout, len(boards))
    write_observations(layout, boards, *buffers, moves)
    planes, masks = shaped(layout, *buffers)
    return planes, masks.view(np.bool_)


def new_buffers(layout: Layout, count: int) -> tuple[Bytes, Bytes]:
    """Allocate flat room for so many planes and masks, as the kernels write them."""
    planes = np.empty(count * layout.rows * layout.columns * 2 + OVERRUN, np.int8)
    return planes, np.empty(count * layout.actions + OVERRUN, np.int8)


def shaped(layout: Layout, planes: Bytes, masks: Bytes) -> tuple[Bytes, Bytes]:
    """View the buffers as [position, row, column, 2] and [position, action]."""
    discs = planes[:-OVERRUN].reshape(-1, layout.rows, layout.columns, 2)
    return discs, masks[:-OVERRUN].reshape(-1, layout.actions)


@kernel
def write_observations(
    layout: Layout, boards: Boards, planes: Bytes, masks: Bytes, known: MoveSets | None
) -> None:
    for index in range(len(boards)):
        me, opp = boards[index, 0], boards[index, 1]
        moves = legal(layout.rules, me, opp) if known is None else known[index]
        write_observation(layout, me, opp, moves, planes, masks, index)


@inline
def write_observation(
    layout: Layout,
    me: Bitboard,
    opp: Bitboard,
    moves: Bitboard,
    planes: Bytes,
    masks: Bytes,
    index: int,
) -> None:
    """Fill one item of both buffers, and spoil the next. `moves` are the legal ones."""
    discs = unpack_bits((_in_drawn_order(layout, me), _in_drawn_order(layout, opp)))
    store(planes, index * layout.rows * layout.columns * 2, discs)
    store(masks, index * layout.actions, unpack_bits((_action_set(layout.rules, layout, moves),)))
    if layout.has_pass:
        masks[(index + 1) * layout.actions - 1] = moves == EMPTY and can_pass(layout.rules, me, opp)


@inline
def _in_drawn_order(layout: Layout, cells: Bitboard) -> Bitboard:
    """Move each cell to bit row * columns + column, counted from the top left."""
    rows = _row_bytes(layout.rules, layout, cells)
    if layout.columns == 8:
        return rows
    packed = EMPTY
    for row in range(layout.rows):
        packed |= (rows >> u64(8 * row) & u64(0xFF)) << u64(row * layout.columns)
    return packed


@dispatched
def _row_bytes(rules: Rules, layout: Layout, cells: Bitboard) -> Bitboard:
    """Move each cell to bit row * 8 + column, counted from the top left."""
    raise NotImplementedError


@dispatched
def _action_set(rules: Rules, layout: Layout, moves: Bitboard) -> U64:
    """Return a word whose first bits are set for these moves' actions."""
    raise NotImplementedError


@implements(_row_bytes, OthelloRules)
def _othello_rows(rules: OthelloRules, layout: Layout, cells: Bitboard) -> Bitboard:
    return cells >> u64(lsb(rules.cells))


@implements(_row_bytes, ConnectRules)
def _connect_rows(rules: ConnectRules, layout: Layout, cells: Bitboard) -> Bitboard:
    return transform(OthelloRules(FULL), cells, TRANSPOSE_AND_FLIP) >> u64(64 - 8 * layout.rows)


@implements(_action_set, OthelloRules)
def _othello_actions(rules: OthelloRules, layout: Layout, moves: Bitboard) -> U64:
    return _in_drawn_order(layout, moves)


@implements(_action_set, ConnectRules)
def _connect_actions(rules: ConnectRules, layout: Layout, moves: Bitboard) -> U64:
    columns = _row_bytes(rules, layout, moves)
    for rows in (4, 2, 1):  # folds every row onto the top one
        columns |= columns >> u64(8 * rows)
    return columns
