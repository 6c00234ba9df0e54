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
from othello_arena.jit.bitboard import EMPTY, FULL, Bitboard, i64, lsb, u64
from othello_arena.jit.compiler import dispatched, implements, inline, kernel
from othello_arena.jit.vector import load, store

type Bytes = NDArray[np.int8]

OVERRUN = 16
"""A row is written as one vector, which may reach this far past it. The next row covers that."""
TRANSPOSE_AND_FLIP = 5
BYTE = u64(0xFF)

# Each byte's bits as eight bytes, and the same with room for the other plane between them.
BITS = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").astype(np.int8)
FIRST_PLANE, SECOND_PLANE = (np.kron(BITS, np.array(pair, np.int8)) for pair in ((1, 0), (0, 1)))


class Layout(NamedTuple):
    rules: Rules
    rows: int
    columns: int
    actions: int
    """Their number, with any pass."""


@cache
def layout_of(game: Game) -> Layout:
    passes = {"othello": 1, "connect": 0}[game.family]
    return Layout(game.rules, game.rows, game.columns, action_count(game) + passes)


def action_total(game: Game) -> int:
    return layout_of(game).actions


@cache
def action_numbers(game: Game) -> dict[Move, int]:
    """Map every move to its action, the pass too where there is one."""
    numbers, last = {cell: game.action(cell) for cell in game.cells}, action_total(game) - 1
    return numbers if last in numbers.values() else numbers | {PASS: last}


def observe(game: Game, boards: Boards) -> tuple[Bytes, NDArray[np.bool_]]:
    """Return the planes, [position, row, column, 2], and the legal actions, [position, action]."""
    layout = layout_of(game)
    buffers = new_buffers(layout, len(boards))
    write_observations(layout, boards, *buffers)
    planes, masks = shaped(layout, *buffers)
    return planes, masks.view(np.bool_)


def new_buffers(layout: Layout, count: int) -> tuple[Bytes, Bytes]:
    """Allocate flat room for so many planes and masks, as the kernels write them."""
    planes = np.empty(count * layout.rows * layout.columns * 2 + OVERRUN, np.int8)
    return planes, np.empty(count * layout.actions + OVERRUN, np.int8)


def shaped(layout: Layout, planes: Bytes, masks: Bytes) -> tuple[Bytes, Bytes]:
    """View the buffers as [position, row, column, 2] and [position, action]."""
    planes = planes[:-OVERRUN].reshape(-1, layout.rows, layout.columns, 2)
    return planes, masks[:-OVERRUN].reshape(-1, layout.actions)


@kernel
def write_observations(layout: Layout, boards: Boards, planes: Bytes, masks: Bytes) -> None:
    for index in range(len(boards)):
        me, opp = boards[index, 0], boards[index, 1]
        write_observation(layout, me, opp, legal(layout.rules, me, opp), planes, masks, index)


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
    mine, theirs = _as_drawn(layout.rules, layout, me), _as_drawn(layout.rules, layout, opp)
    for row in range(layout.rows):
        discs = load(FIRST_PLANE, 16 * i64(mine & BYTE), 16)
        discs += load(SECOND_PLANE, 16 * i64(theirs & BYTE), 16)
        store(planes, 2 * layout.columns * (index * layout.rows + row), discs)
        mine, theirs = mine >> 8, theirs >> 8
    must_pass = moves == EMPTY and can_pass(layout.rules, me, opp)
    drawn = _as_drawn(layout.rules, layout, moves)
    _write_mask(layout.rules, layout, drawn, must_pass, masks, index)


@dispatched
def _as_drawn(rules: Rules, layout: Layout, cells: Bitboard) -> Bitboard:
    """Move each cell to bit row * 8 + column, counted from the top left."""
    raise NotImplementedError


@dispatched
def _write_mask(
    rules: Rules, layout: Layout, moves: Bitboard, must_pass: bool, masks: Bytes, index: int
) -> None:
    """`moves` are as drawn."""
    raise NotImplementedError


@implements(_as_drawn, OthelloRules)
def _othello_as_drawn(rules: OthelloRules, layout: Layout, cells: Bitboard) -> Bitboard:
    return cells >> u64(lsb(rules.cells))


@implements(_as_drawn, ConnectRules)
def _connect_as_drawn(rules: ConnectRules, layout: Layout, cells: Bitboard) -> Bitboard:
    return transform(OthelloRules(FULL), cells, TRANSPOSE_AND_FLIP) >> u64(64 - 8 * layout.rows)


@implements(_write_mask, OthelloRules)
def _othello_mask(
    rules: OthelloRules, layout: Layout, moves: Bitboard, must_pass: bool, masks: Bytes, index: int
) -> None:
    for row in range(layout.rows):
        start = index * layout.actions + row * layout.columns
        store(masks, start, load(BITS, 8 * i64(moves & BYTE), 8))
        moves = moves >> 8
    masks[(index + 1) * layout.actions - 1] = must_pass


@implements(_write_mask, ConnectRules)
def _connect_mask(
    rules: ConnectRules, layout: Layout, moves: Bitboard, must_pass: bool, masks: Bytes, index: int
) -> None:
    for rows in (4, 2, 1):  # folds every row onto the top one
        moves |= moves >> u64(8 * rows)
    store(masks, index * layout.actions, load(BITS, 8 * i64(moves & BYTE), 8))
