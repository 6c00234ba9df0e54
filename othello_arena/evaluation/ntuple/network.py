"""An n-tuple network: a linear evaluation with one table look-up for each tuple of cells.

    score(s) = sum over tuples t of W[phase(s)][table(t)][index(t, s)] + four count weights
    index(t, s) = sum over i of 3^i * (0 if cell t[i] is empty, 1 if mine, 2 if the opponent's)

Symmetric images of a shape share a table. With mobility states the index is 4 * index + m, where
bit 0 of m says that I have a move on one of the tuple's cells, and bit 1 that the opponent has.
See Lucas, "Learning to play Othello with n-tuple systems" (2008).
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import ProbCutParams, evaluate, validate_tensor
from othello_arena.evaluation.ntuple.counts import COUNT_RANGE, COUNTS, board_counts
from othello_arena.evaluation.ntuple.shapes import DEFAULT_TUPLE_SET, TupleCells, get_tuple_set
from othello_arena.evaluation.ntuple.sparse import from_sparse, to_sparse
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Rules, empty_count, legal
from othello_arena.jit.bitboard import EMPTY, Bitboard, i64, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.simd import Lanes, bit_lanes, items, load, widen
from othello_arena.storage.model_file import Tensors

LANES = 64
"""The most tuples in a set, symmetric images included. Each has a 16-bit vector lane."""
MAX_TUPLE_CELLS = 10
"""The most whose index fits a lane: 3^10 < 2^16."""


class Layout(NamedTuple):
    """A tuple set as look-up tables, which turn a position into indices of weights."""

    digit_sums: NDArray[np.uint16]
    """[byte of a bitboard, its value, tuple]: the sum of 3^i over the tuple's cells among those."""
    touched: NDArray[np.uint64]
    """[byte, its value]: a bit for each tuple with one of those cells. Empty without mobility."""
    table_starts: NDArray[np.uint32]
    """[tuple]: the offset of its table within a phase."""
    phase_starts: NDArray[np.uint32]
    """[empty cells]: the offset of that phase within the weights."""
    pattern_count: int
    """The number of tuples, symmetric images included."""
    phase_size: int
    phase_count: int
    tuple_set: int
    """The set's id."""


class NTupleNetwork(NamedTuple):
    """An `Evaluator`. Its file names a tuple set and ProbCut parameters unless they are default."""

    weights: NDArray[np.int16]
    """Phase after phase, in units of 1 / POINT."""
    layout: Layout
    probcut: ProbCutParams | None

    @classmethod
    def of(
        cls, game: Game, weights: NDArray[np.int16], tuple_set: int = DEFAULT_TUPLE_SET
    ) -> NTupleNetwork:
        """Build a network from `weights` of shape [phases, phase_size]."""
        probcut = ProbCutParams() if get_tuple_set(game, tuple_set).allows_probcut else None
        return cls(weights.ravel(), _layout(game, tuple_set, len(weights)), probcut)

    @classmethod
    def zeros(cls, game: Game, tuple_set: int = DEFAULT_TUPLE_SET) -> NTupleNetwork:
        shape = phase_counts(game, tuple_set)[0], phase_size(game, tuple_set)
        return cls.of(game, np.zeros(shape, np.int16), tuple_set)

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> NTupleNetwork:
        tuple_set = DEFAULT_TUPLE_SET
        if "tuple_set" in tensors:
            tuple_set = validate_tensor(tensors, "tuple_set", np.int64, (1,)).item()
        sizes = phase_counts(game, tuple_set), phase_size(game, tuple_set)
        network = cls.of(game, from_sparse(tensors, "weights", np.int16, *sizes), tuple_set)
        if network.probcut is None:
            return network
        return network._replace(probcut=ProbCutParams.from_tensors(tensors))

    def tensors(self) -> Tensors:
        learned = self.weights.reshape(self.layout.phase_count, -1) != 0
        tensors = to_sparse("weights", self.weights, learned)
        if self.layout.tuple_set != DEFAULT_TUPLE_SET:
            tensors["tuple_set"] = np.array([self.layout.tuple_set], np.int64)
        return tensors | (self.probcut.tensors() if self.probcut else {})


@inline
def feature_indices(layout: Layout, rules: Rules, me: Bitboard, opp: Bitboard) -> Lanes:
    """Compute every tuple's index within a phase at once: one vector sum for each board byte."""
    mine, theirs = _byte_sums(layout, me, i64(0)), _byte_sums(layout, opp, i64(0))
    for byte in range(1, 8):
        mine += _byte_sums(layout, me, byte)
        theirs += _byte_sums(layout, opp, byte)
    indices = widen(mine + theirs + theirs)
    if len(layout.touched):  # mobility takes the low bits, so its four states share a cache line
        indices += indices
        indices += indices + bit_lanes(_tuples_touching(layout, legal(rules, me, opp)), 1)
        indices += bit_lanes(_tuples_touching(layout, legal(rules, opp, me)), 2)
    return indices + load(layout.table_starts, 0, LANES)


@inline
def _tuples_touching(layout: Layout, cells: Bitboard) -> Bitboard:
    tuples = EMPTY
    for byte in range(8):
        tuples |= layout.touched[byte, cells >> byte * 8 & u64(255)]
    return tuples


@inline
def _byte_sums(layout: Layout, discs: Bitboard, byte: int) -> Lanes:
    return load(layout.digit_sums, (byte * 256 + i64(discs >> byte * 8 & u64(255))) * LANES, LANES)


@inline
def count_indices(rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[int, int, int, int]:
    """Compute the four counts' indices within a phase, where their tables come first."""
    a, b, c, d = board_counts(rules, me, opp)
    return a, COUNT_RANGE + b, 2 * COUNT_RANGE + c, 3 * COUNT_RANGE + d


@implements(evaluate, NTupleNetwork)
def _evaluate(model: NTupleNetwork, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    layout = model.layout
    phase = u64(layout.phase_starts[u64(empty_count(rules, me, opp))])
    indices = items(feature_indices(layout, rules, me, opp))
    score = 0
    for lane in range(layout.pattern_count):
        score += model.weights[phase + indices[lane]]
    for index in count_indices(rules, me, opp):
        score += model.weights[phase + u64(index)]
    return score


def phase_counts(game: Game, tuple_set: int = DEFAULT_TUPLE_SET) -> range:
    """Return the numbers of phases that a network may have."""
    return get_tuple_set(game, tuple_set).phase_counts()


def phase_size(game: Game, tuple_set: int = DEFAULT_TUPLE_SET) -> int:
    """Return the number of weights in one phase."""
    return _one_phase_layout(game, tuple_set).phase_size


def _layout(game: Game, tuple_set: int, phase_count: int) -> Layout:
    layout = _one_phase_layout(game, tuple_set)
    phases = get_tuple_set(game, tuple_set).phase(np.arange(CELLS + 1), phase_count)
    starts = (phases * layout.phase_size).astype(np.uint32)
    return layout._replace(phase_starts=starts, phase_count=phase_count)


@cache
def _one_phase_layout(game: Game, tuple_set: int) -> Layout:
    tuples = get_tuple_set(game, tuple_set)
    digit_values = np.zeros((CELLS, LANES), np.uint16)
    table_starts = np.zeros(LANES, np.uint32)
    lane, size = 0, COUNTS * COUNT_RANGE
    for images in tuples.symmetric_tuples():
        for cells in {frozenset(cells): cells for cells in images}.values():
            if lane == LANES or len(cells) > MAX_TUPLE_CELLS:
                raise ValueError(f"a set has at most {LANES} tuples of {MAX_TUPLE_CELLS} cells")
            digit_values[list(cells), lane] = 3 ** np.arange(len(cells))
            table_starts[lane] = size
            lane += 1
        size += 3 ** len(images[0]) * tuples.mobility_states()

    digit_sums = aligned(np.zeros((8, 256, LANES), np.uint16))
    for bit in range(8):  # a byte with this top bit is a smaller byte and one more disc
        digit_sums[:, 1 << bit : 2 << bit] = digit_sums[:, : 1 << bit] + digit_values[bit::8, None]
    rows = digit_sums if tuples.mobility_states() > 1 else digit_sums[:0]
    touched = np.packbits(rows != 0, axis=2, bitorder="little").view(np.uint64).reshape(-1, 256)
    one_phase = np.zeros(CELLS + 1, np.uint32)
    return Layout(digit_sums, touched, table_starts, one_phase, lane, size, 1, tuple_set)


@cache
def symmetric_indices(game: Game, tuple_set: int = DEFAULT_TUPLE_SET) -> NDArray[np.uint32]:
    """Map each index in a phase to that of the mirrored configuration, or to itself.

    A symmetric shape, such as an edge, can be read from either end. Both must weigh the same.
    """
    tuples = get_tuple_set(game, tuple_set)
    tables, states = [np.arange(COUNTS * COUNT_RANGE, dtype=np.uint32)], tuples.mobility_states()
    for images in tuples.symmetric_tuples():
        starts = sum(map(len, tables)) + states * _mirror_indices(images)
        tables.append(np.stack([starts + state for state in range(states)], axis=1).ravel())
    return np.concatenate(tables)


def _mirror_indices(images: list[TupleCells]) -> NDArray[Any]:
    first = images[0]
    mirror = next((other for other in images if other != first and {*other} == {*first}), first)
    indices = np.arange(3 ** len(first), dtype=np.uint32).reshape([3] * len(first), order="F")
    return indices.transpose([first.index(cell) for cell in mirror]).ravel(order="F")


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """Copy an array to the start of a cache line, so that no vector load straddles two."""
    spare = np.zeros(array.nbytes + 64, np.uint8)
    skip = -spare.ctypes.data % 64
    copy = spare[skip : skip + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
