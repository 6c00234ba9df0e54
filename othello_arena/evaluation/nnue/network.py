"""The quantised network that the search calls. Its scores are for the side to move.

    a, b = the two halves of: the head's bias + the sum of the selected rows      [64] each
    x = clip(a, 0, 2) * clip(b, 0, 2)                                             [64]
    h = clip(W x + c, 0, 8)                                                       [16]
    score = 16 * (skip . x + w . h + bias) discs

A row holds 32 lanes of `a` and 32 of `b`. Rotation r adds them from lane 16 r on, wrapping around,
so each unit sees two neighbouring sides of the board. The rows depend on the phase of the game,
and the head, which is all the other weights, on a finer phase and the parity of the empty cells.

After Nasu, "Efficiently updatable neural-network-based evaluation functions for computer shogi"
(2018). Departure: the sum is not updated move by move, since one move changes most patterns.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, ProbCutParams, evaluate, validate_tensor
from othello_arena.evaluation.nnue.features import (
    FEATURES,
    ROTATIONS,
    SHAPES,
    Features,
    RowNumbers,
    features_of,
    select_rows,
)
from othello_arena.evaluation.ntuple.network import aligned
from othello_arena.evaluation.ntuple.sparse import from_sparse, to_sparse
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Rules, empty_count
from othello_arena.jit.bitboard import Bitboard, i64, popcount, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.memory import stack_buffer
from othello_arena.jit.vector import (
    Vector,
    clip,
    concatenate,
    convert,
    dot_pairs,
    load,
    store,
    total,
    window,
)
from othello_arena.storage.model_file import Tensors

UNITS, HIDDEN = 64, 16
ROW_SIZE = 64
"""One cache line."""
HALF_ROW, QUARTER = ROW_SIZE // 2, UNITS // ROTATIONS
ROTATION_SUMS = ROTATIONS * ROW_SIZE
BYTE_OFFSET = 128
HIDDEN_PAIRS = 2 * HIDDEN
ROW_PHASES, HEAD_PHASES = range(1, 4), range(1, 13)
"""The numbers of phases that a network may have."""

# Offsets within a head. W is [input pair, hidden unit, 2], as `dot_pairs` needs it.
A_BIAS, B_BIAS, SKIP, HIDDEN_WEIGHTS = 0, UNITS, 2 * UNITS, 3 * UNITS
HIDDEN_BIAS = HIDDEN_WEIGHTS + UNITS * HIDDEN
OUTPUT_WEIGHTS = HIDDEN_BIAS + HIDDEN
OUTPUT_BIAS = OUTPUT_WEIGHTS + HIDDEN
HEAD_SIZE = OUTPUT_BIAS + 32  # padded to whole cache lines

# Fixed point: the bits after the point in rows and the biases of a and b; in x and h; and in the
# other weights. With those weights within MAX_WEIGHT, no sum overflows.
ROW_BITS, UNIT_BITS, WEIGHT_BITS = 7, 10, 12
MAX_WEIGHT = 2.0
MAX_FACTOR, MAX_HIDDEN = 255, 8 << UNIT_BITS
OUTPUT_DISCS = 16
SCORE_SHIFT = UNIT_BITS + WEIGHT_BITS - (OUTPUT_DISCS * POINT).bit_length() + 1


class Layout(NamedTuple):
    """Where a position's weights are."""

    features: Features
    first_rows: NDArray[np.int64]
    """[empty cells]: the first row of that phase."""
    head_starts: NDArray[np.int64]
    """[empty cells]: the flat index of that phase's and parity's head."""

    @classmethod
    def of(cls, game: Game, row_phases: int, head_phases: int) -> Layout:
        features, plies = features_of(game), game.empty_count(game.start)
        empties = np.arange(CELLS + 1)
        stage = np.clip(empties - 1, 0, plies - 1)
        first_rows = stage * row_phases // plies * features.row_count
        heads = stage * head_phases // plies * 2 + empties % 2
        return cls(features, first_rows, heads * HEAD_SIZE)


class NnueNetwork(NamedTuple):
    """An `Evaluator`. Any values of the weights are safe, since none is used as an index."""

    words: NDArray[np.int16]
    """[phase, row, HALF_ROW]: the rows, packed by `pack_row`."""
    heads: NDArray[np.int16]
    """[phase, parity, HEAD_SIZE]"""
    layout: Layout
    probcut: ProbCutParams

    @classmethod
    def of(cls, game: Game, rows: NDArray[np.int8], heads: NDArray[np.int16]) -> NnueNetwork:
        """Build a network from copies of the weights. `rows` is [phase, row, ROW_SIZE]."""
        words = pack_row(rows[..., :HALF_ROW], rows[..., HALF_ROW:].astype(np.int16))
        layout = Layout.of(game, len(rows), len(heads))
        return cls(aligned(words), aligned(heads), layout, ProbCutParams())

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> NnueNetwork:
        network = cls.of(game, *read_weights(game, tensors, np.int8, np.int16))
        return network._replace(probcut=ProbCutParams.from_tensors(tensors))

    def copy(self) -> NnueNetwork:
        return self._replace(words=aligned(self.words), heads=aligned(self.heads))

    def rows(self) -> NDArray[np.int8]:
        halves = self.words - BYTE_OFFSET, self.words >> 8
        return np.concatenate(halves, axis=2, dtype=np.int8, casting="unsafe")

    def tensors(self) -> Tensors:
        dense = self.rows()
        learned = np.asarray(dense.view(np.uint64).any(axis=2))
        rows = to_sparse("rows", dense.reshape(-1, ROW_SIZE), learned)
        return rows | {"heads": self.heads} | self.probcut.tensors()


def read_weights(
    game: Game, tensors: Tensors, row_type: type[np.generic], head_type: type[np.generic]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the stored rows and heads. Raises ValueError unless they fit the game."""
    heads = validate_tensor(tensors, "heads", head_type, (None, 2, HEAD_SIZE))
    if len(heads) not in HEAD_PHASES:
        raise ValueError(f"heads has the wrong shape: {len(heads)} phases")
    row_count = features_of(game).row_count
    return from_sparse(tensors, "rows", row_type, ROW_PHASES, row_count, (ROW_SIZE,)), heads


@inline
def pack_row(a: Any, b: Any) -> Any:
    """Put lanes of `a` and `b` into 16-bit words: b in the high byte, and a + 128 in the low one.

    Summing the words and, apart, their high bytes gives both sums with no byte widened. Widening
    would take most of an evaluation's time.
    """
    return b * 256 + a + BYTE_OFFSET


@inline
def overlap(by_rotation: NDArray[Any], start: int) -> Vector:
    """Add up [rotation, ROW_SIZE] by unit, taking HALF_ROW lanes of each rotation from `start`."""
    sum_0, sum_1 = load(by_rotation, start, HALF_ROW), load(by_rotation, start + ROW_SIZE, HALF_ROW)
    sum_2 = load(by_rotation, start + 2 * ROW_SIZE, HALF_ROW)
    sum_3 = load(by_rotation, start + 3 * ROW_SIZE, HALF_ROW)
    return concatenate(sum_0, sum_2) + window(concatenate(sum_3, sum_1), QUARTER, UNITS)


@inline
def _accumulate(model: NnueNetwork, selected: RowNumbers) -> tuple[Vector, Vector]:
    """Return a and b without their biases."""
    sums = stack_buffer(ROTATION_SUMS, np.int16)
    for rotation in range(ROTATIONS):
        words = load(model.words, i64(selected[rotation]) * HALF_ROW, HALF_ROW)
        high_bytes = words >> 8
        for shape in range(1, SHAPES):
            row = i64(selected[shape * ROTATIONS + rotation])
            more = load(model.words, row * HALF_ROW, HALF_ROW)
            words, high_bytes = words + more, high_bytes + (more >> 8)
        store(sums, rotation * ROW_SIZE, words)
        store(sums, rotation * ROW_SIZE + HALF_ROW, high_bytes)
    b = overlap(sums, i64(HALF_ROW))
    return overlap(sums, i64(0)) - b * 256 - 2 * SHAPES * BYTE_OFFSET, b


@implements(evaluate, NnueNetwork)
def _evaluate(model: NnueNetwork, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    layout, heads, empties = model.layout, model.heads, u64(empty_count(rules, me, opp))
    selected, head = stack_buffer(FEATURES, np.uint32), layout.head_starts[empties]
    select_rows(layout.features, rules, me, opp, layout.first_rows[empties], selected)
    a, b = _accumulate(model, selected)
    a = clip(a + load(heads, head + A_BIAS, UNITS), 0, MAX_FACTOR)
    b = clip(b + load(heads, head + B_BIAS, UNITS), 0, MAX_FACTOR)
    x = convert(convert(a * b, np.uint16) >> 2 * ROW_BITS - UNIT_BITS, np.int16)

    inputs = stack_buffer(UNITS, np.int16)
    store(inputs, 0, x)
    sums = convert(load(heads, head + HIDDEN_BIAS, HIDDEN), np.int32) * (1 << UNIT_BITS)
    for pair in range(UNITS // 2):
        weights = load(heads, head + HIDDEN_WEIGHTS + pair * HIDDEN_PAIRS, HIDDEN_PAIRS)
        sums += dot_pairs(window(load(inputs, 2 * pair, 2), 0, HIDDEN_PAIRS), weights)
    h = convert(clip(sums >> WEIGHT_BITS, 0, MAX_HIDDEN), np.int16)

    output = i64(total(load(heads, head + OUTPUT_BIAS, 1))) << UNIT_BITS
    output += total(dot_pairs(x, load(heads, head + SKIP, UNITS)))
    output += total(dot_pairs(h, load(heads, head + OUTPUT_WEIGHTS, HIDDEN)))
    limit = popcount(rules.cells) * POINT
    return min(max(output >> SCORE_SHIFT, -limit), limit)
