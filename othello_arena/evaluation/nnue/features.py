"""The network's inputs: 16 shapes of cells in 4 rotations, each of which selects one row.

    disc shape:  index = sum over i of 3^i * (1 if cell i is mine, 2 if the opponent's)
    move shape:  index = sum over i of 4^i * (1 if I can move there + 2 if the opponent can)

A shape's rotations share its table. Stored weights follow these shapes, so they never change.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.ntuple.network import aligned
from othello_arena.games.game import Game, Place
from othello_arena.games.rules import CELLS, Rules, legal
from othello_arena.jit.bitboard import Bitboard, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.vector import Vector, convert, load, store

type RowNumbers = NDArray[np.uint32]
"""A stack buffer of FEATURES numbers, by shape and then by rotation."""

DISC_SHAPES = (
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 a2 a3 a4 b1 b2 b3 b4",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6 b2 g7",
    "d1 e2 f3 g4 h5 e1 f2 g3 h4",
)
MOVE_SHAPES = (
    "a1 b1 c1 a2 b2 a3",
    "b1 c1 d1 e1 f1 g1",
    "b2 c2 d2 e2 f2 g2",
    "c2 b3 c3 d3 e3 f3",
)
SHAPES, ROTATIONS = len(DISC_SHAPES + MOVE_SHAPES), 4
DISC_FEATURES, MOVE_FEATURES = ROTATIONS * len(DISC_SHAPES), ROTATIONS * len(MOVE_SHAPES)
FEATURES = DISC_FEATURES + MOVE_FEATURES


class Features(NamedTuple):
    """Look-up tables that turn a position into row numbers."""

    digit_sums: NDArray[np.uint16]
    """[byte of a bitboard, its value, feature]: the sum of those cells' place values."""
    table_starts: NDArray[np.uint32]
    """[feature]: the first row of its shape's table."""
    row_count: int


@cache
def features_of(game: Game) -> Features:
    place_values = np.zeros((CELLS, FEATURES), np.uint16)
    table_starts, row_count = np.zeros(FEATURES, np.uint32), 0
    for number, shape in enumerate(DISC_SHAPES + MOVE_SHAPES):
        base, places = 3 if number < len(DISC_SHAPES) else 4, _places(shape, game.columns)
        for feature in range(ROTATIONS * number, ROTATIONS * (number + 1)):
            cells = [game.cell_at(*place) for place in places]
            place_values[cells, feature] = base ** np.arange(len(cells))
            table_starts[feature] = row_count
            places = [(game.columns - 1 - row, column) for column, row in places]
        row_count += base ** len(places)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    return Features(aligned(bits @ place_values.reshape(8, 8, FEATURES)), table_starts, row_count)


def _places(shape: str, size: int) -> list[Place]:
    """Read a shape's cells. A small board leaves out those beyond its edge."""
    places = ((ord(column) - ord("a"), int(row) - 1) for column, row in map(list, shape.split()))
    return [place for place in places if max(place) < size]


@inline
def select_rows(
    features: Features, rules: Rules, me: Bitboard, opp: Bitboard, first_row: int, out: RowNumbers
) -> None:
    """Write every feature's row number, counting from `first_row`."""
    mine, theirs = _disc_digits(features, me), _disc_digits(features, opp)
    starts = load(features.table_starts, 0, DISC_FEATURES) + first_row
    store(out, 0, starts + convert(mine + theirs + theirs, np.uint32))
    my_moves = _move_digits(features, legal(rules, me, opp))
    their_moves = _move_digits(features, legal(rules, opp, me))
    move_starts = load(features.table_starts, DISC_FEATURES, MOVE_FEATURES) + first_row
    store(
        out, DISC_FEATURES, move_starts + convert(my_moves + their_moves + their_moves, np.uint32)
    )


@inline
def _disc_digits(features: Features, discs: Bitboard) -> Vector:
    digits = load(features.digit_sums, _entry(discs, i64(0)), DISC_FEATURES)
    for byte in range(1, 8):
        digits += load(features.digit_sums, _entry(discs, byte), DISC_FEATURES)
    return digits


@inline
def _move_digits(features: Features, moves: Bitboard) -> Vector:
    digits = load(features.digit_sums, _entry(moves, i64(0)) + DISC_FEATURES, MOVE_FEATURES)
    for byte in range(1, 8):
        digits += load(features.digit_sums, _entry(moves, byte) + DISC_FEATURES, MOVE_FEATURES)
    return digits


@inline
def _entry(cells: Bitboard, byte: int) -> int:
    return (byte * 256 + i64(cells >> byte * 8 & u64(255))) * FEATURES
