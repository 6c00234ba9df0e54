"""An n-tuple network: a position's score is the sum of one learned weight for each pattern.

A pattern reads its cells as the digits of a number in base three (empty, mine, theirs), and that
number picks the weight. Each phase of the game has its own weights. On the full Othello board the
weight also depends on access: whether I have a move among those cells, and whether they have.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import evaluate
from othello_arena.evaluation.ntuple.counts import COUNT_RANGE, COUNTS, board_counts
from othello_arena.evaluation.ntuple.shapes import TupleCells, mobility_states, shapes
from othello_arena.evaluation.ntuple.sparse import from_sparse, to_sparse
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Rules, empty_count, legal
from othello_arena.jit.bitboard import EMPTY, Bitboard, i64, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.simd import Lanes, bit_lanes, items, load, widen
from othello_arena.storage.model_file import Tensors

LANES = 64
MIN_PHASE_PLIES = 5


class Layout(NamedTuple):
    """How a position is turned into places in the weights."""

    digit_sums: NDArray[np.uint16]
    """By byte of the board, its value and pattern: what those discs add to the pattern's index."""
    touched: NDArray[np.uint64]
    """By byte and its value: a bit for each pattern with one of those cells. Empty if unused."""
    table_starts: NDArray[np.uint32]
    """By pattern: where its table begins within a phase."""
    phase_starts: NDArray[np.uint32]
    """By the number of empty cells."""
    pattern_count: int
    phase_size: int
    phase_count: int


class NTupleNetwork(NamedTuple):
    weights: NDArray[np.int16]
    layout: Layout

    @classmethod
    def of(cls, game: Game, weights: NDArray[np.int16]) -> NTupleNetwork:
        """`weights` has a row for each phase."""
        return cls(weights.ravel(), layout_of(game, len(weights)))

    @classmethod
    def zeros(cls, game: Game) -> NTupleNetwork:
        return cls.of(game, np.zeros((phase_counts(game)[0], phase_size(game)), np.int16))

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> NTupleNetwork:
        sizes = phase_counts(game), phase_size(game)
        return cls.of(game, from_sparse(tensors, "weights", np.int16, *sizes))

    def tensors(self) -> Tensors:
        learned = self.weights.reshape(self.layout.phase_count, -1) != 0
        return to_sparse("weights", self.weights, learned)


@inline
def feature_indices(layout: Layout, rules: Rules, me: Bitboard, opp: Bitboard) -> Lanes:
    """Every pattern's place within a phase at once, by adding up a row of sums for each byte."""
    mine, theirs = _byte_sums(layout, me, i64(0)), _byte_sums(layout, opp, i64(0))
    for byte in range(1, 8):
        mine += _byte_sums(layout, me, byte)
        theirs += _byte_sums(layout, opp, byte)
    indices = widen(mine + theirs + theirs)
    if len(layout.touched):  # 4 * index + access, so that the four share a line of the cache
        indices += indices
        indices += indices + bit_lanes(_touching(layout, legal(rules, me, opp)), 1)
        indices += bit_lanes(_touching(layout, legal(rules, opp, me)), 2)
    return indices + load(layout.table_starts, 0, LANES)


@inline
def _touching(layout: Layout, cells: Bitboard) -> Bitboard:
    patterns = EMPTY
    for byte in range(8):
        patterns |= layout.touched[byte, cells >> byte * 8 & u64(255)]
    return patterns


@inline
def _byte_sums(layout: Layout, discs: Bitboard, byte: int) -> Lanes:
    return load(layout.digit_sums, (byte * 256 + i64(discs >> byte * 8 & u64(255))) * LANES, LANES)


@inline
def count_indices(rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[int, int, int, int]:
    """The counts' places within a phase, where their tables come first."""
    a, b, c, d = board_counts(rules, me, opp)
    return a, COUNT_RANGE + b, 2 * COUNT_RANGE + c, 3 * COUNT_RANGE + d


@implements(evaluate, NTupleNetwork)
def _evaluate(model: NTupleNetwork, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    layout = model.layout
    phase = u64(layout.phase_starts[u64(empty_count(rules, me, opp))])
    places = items(feature_indices(layout, rules, me, opp))
    score = 0
    for pattern in range(layout.pattern_count):
        score += model.weights[phase + places[pattern]]
    for place in count_indices(rules, me, opp):
        score += model.weights[phase + u64(place)]
    return score


def phase_counts(game: Game) -> range:
    """Into how many phases a model may divide the game."""
    if game.family == "connect":
        return range(2, 3)
    return range(1, math.ceil((len(game.cells) - 4) / MIN_PHASE_PLIES) + 1)


def phase_size(game: Game) -> int:
    return _phaseless_layout(game).phase_size


def layout_of(game: Game, phase_count: int) -> Layout:
    layout, empties, plies = _phaseless_layout(game), np.arange(CELLS + 1), len(game.cells) - 4
    if game.family == "othello":
        phases = np.clip(empties - 1, 0, plies - 1) * phase_count // plies
    else:
        phases = empties % 2  # in Connect it matters more who began than how late it is
    starts = (phases * layout.phase_size).astype(np.uint32)
    return layout._replace(phase_starts=starts, phase_count=phase_count)


@cache
def _phaseless_layout(game: Game) -> Layout:
    digit_values = np.zeros((CELLS, LANES), np.uint16)
    table_starts = np.zeros(LANES, np.uint32)
    pattern, size = 0, COUNTS * COUNT_RANGE
    for readings in shapes(game):
        for reading in {frozenset(reading): reading for reading in readings}.values():
            digit_values[list(reading), pattern] = 3 ** np.arange(len(reading))
            table_starts[pattern] = size
            pattern += 1
        size += 3 ** len(readings[0]) * mobility_states(game)

    digit_sums = _aligned(np.zeros((8, 256, LANES), np.uint16))
    for bit in range(8):  # the bytes with this top bit are the smaller bytes and one more disc
        digit_sums[:, 1 << bit : 2 << bit] = digit_sums[:, : 1 << bit] + digit_values[bit::8, None]
    rows = digit_sums if mobility_states(game) > 1 else digit_sums[:0]
    touched = np.packbits(rows != 0, axis=2, bitorder="little").view(np.uint64).reshape(-1, 256)
    one_phase = np.zeros(CELLS + 1, np.uint32)
    return Layout(digit_sums, touched, table_starts, one_phase, pattern, size, 1)


@cache
def symmetric_indices(game: Game) -> NDArray[np.uint32]:
    """For each place in a phase, the place of the same discs seen in a mirror.

    A symmetric shape, such as an edge, can be read from either end. Both must weigh the same.
    """
    tables, kinds = [np.arange(COUNTS * COUNT_RANGE, dtype=np.uint32)], mobility_states(game)
    for readings in shapes(game):
        starts = sum(map(len, tables)) + kinds * _mirror_indices(readings)
        tables.append(np.stack([starts + kind for kind in range(kinds)], axis=1).ravel())
    return np.concatenate(tables)


def _mirror_indices(readings: list[TupleCells]) -> NDArray[Any]:
    first = readings[0]
    mirror = next((other for other in readings if other != first and {*other} == {*first}), first)
    indices = np.arange(3 ** len(first), dtype=np.uint32).reshape([3] * len(first), order="F")
    return indices.transpose([first.index(cell) for cell in mirror]).ravel(order="F")


def _aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line, so that no vector load straddles two."""
    spare = np.zeros(array.nbytes + 64, np.uint8)
    skip = -spare.ctypes.data % 64
    copy = spare[skip : skip + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
