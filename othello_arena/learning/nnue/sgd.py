"""The float network's forward pass, and stochastic gradient descent one position at a time.

The loss is Huber's, in units of OUTPUT_DISCS, times 1 / (1 + (value / HALF_WEIGHT_LEAD)^2), which
is taken as a constant: close positions decide games, so they count most.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.nnue.features import FEATURES, ROTATIONS, RowNumbers, select_rows
from othello_arena.evaluation.nnue.network import (
    A_BIAS,
    B_BIAS,
    HALF_ROW,
    HIDDEN,
    HIDDEN_BIAS,
    HIDDEN_WEIGHTS,
    MAX_FACTOR,
    MAX_HIDDEN,
    OUTPUT_BIAS,
    OUTPUT_DISCS,
    OUTPUT_WEIGHTS,
    QUARTER,
    ROTATION_SUMS,
    ROW_SIZE,
    SKIP,
    UNIT_BITS,
    UNITS,
    overlap,
)
from othello_arena.games.rules import Boards, Rules, empty_count, transform
from othello_arena.jit.bitboard import Bitboard, i64, u64
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.memory import prefetch, stack_buffer
from othello_arena.jit.rng import RngState, next_u32
from othello_arena.jit.vector import (
    Vector,
    clip,
    concatenate,
    load,
    store,
    total,
    where_between,
    window,
)
from othello_arena.learning.nnue.weights import MAX_ROW_WEIGHT, ROW_SCALE, Weights

FACTOR_CEILING, HIDDEN_CEILING = MAX_FACTOR / ROW_SCALE, MAX_HIDDEN / (1 << UNIT_BITS)
HUBER_DISCS = 16.0
HALF_WEIGHT_LEAD = 24.0
HEAD_RATE = 0.005
"""As a share of the learning rate. Every position updates a head, so it needs small steps."""
DECAY_VISITS, MIN_ROW_RATE = 1000.0, 0.01
"""A row's share of the learning rate is 1 / sqrt(1 + visits / DECAY_VISITS) + MIN_ROW_RATE, so a
rare pattern learns from a few games, and a common one averages over many."""
WEIGHT_DECAY = 1e-4
"""The L2 penalty on the rows that a position selects."""
LINE_FLOATS = 16


class Samples(NamedTuple):
    boards: Boards
    targets: NDArray[np.float32]
    """In discs, for the side to move."""


class Activations(NamedTuple):
    a: Vector
    b: Vector
    h: Vector
    value: float
    """In discs."""


@kernel
def train(
    weights: Weights, rules: Rules, samples: Samples, rate: float, rng_state: RngState
) -> float:
    """Take a step on each sample, in a random symmetry. Returns the mean absolute error before."""
    selected, upcoming = stack_buffer(FEATURES, np.uint32), stack_buffer(FEATURES, np.uint32)
    count, head, total_error = len(samples.targets), 0, 0.0
    for sample in range(-1, count):
        # Rows are far from the cache, so the next sample's are located one step ahead.
        following, symmetry = min(sample + 1, count - 1), i64(next_u32(rng_state) & u64(7))
        me = transform(rules, samples.boards[following, 0], symmetry)
        opp = transform(rules, samples.boards[following, 1], symmetry)
        upcoming_head = locate(weights, rules, me, opp, upcoming)
        if sample >= 0:
            activations = forward(weights, selected, head)
            error = samples.targets[sample] - activations.value
            importance = 1 / (1 + (activations.value / HALF_WEIGHT_LEAD) ** 2)
            descent = importance * min(max(error, -HUBER_DISCS), HUBER_DISCS) / OUTPUT_DISCS
            d_a, d_b = update_head(weights, head, activations, descent * rate * HEAD_RATE)
            update_rows(weights, selected, upcoming, d_a * descent, d_b * descent, rate)
            total_error += abs(error)
        selected, upcoming, head = upcoming, selected, upcoming_head
    return total_error / count


@inline
def locate(weights: Weights, rules: Rules, me: Bitboard, opp: Bitboard, out: RowNumbers) -> int:
    """Write a position's row numbers, and return the flat index of its head."""
    layout, empties = weights.layout, empty_count(rules, me, opp)
    select_rows(layout.features, rules, me, opp, layout.first_rows[empties], out)
    return i64(layout.head_starts[empties])


@inline
def forward(weights: Weights, selected: RowNumbers, head: int) -> Activations:
    heads, by_rotation = weights.heads, stack_buffer(ROTATION_SUMS, np.float32)
    for rotation in range(ROTATIONS):
        lanes = load(weights.rows, i64(selected[rotation]) * ROW_SIZE, ROW_SIZE)
        for feature in range(rotation + ROTATIONS, FEATURES, ROTATIONS):
            lanes += load(weights.rows, i64(selected[feature]) * ROW_SIZE, ROW_SIZE)
        store(by_rotation, rotation * ROW_SIZE, lanes)
    a, b = overlap(by_rotation, i64(0)), overlap(by_rotation, i64(HALF_ROW))
    a = clip(a + load(heads, head + A_BIAS, UNITS), 0, FACTOR_CEILING)
    b = clip(b + load(heads, head + B_BIAS, UNITS), 0, FACTOR_CEILING)
    x, sums = a * b, stack_buffer(HIDDEN, np.float32)
    for unit in range(HIDDEN):
        sums[unit] = total(x * load(heads, head + HIDDEN_WEIGHTS + unit * UNITS, UNITS))
    h = clip(load(sums, 0, HIDDEN) + load(heads, head + HIDDEN_BIAS, HIDDEN), 0, HIDDEN_CEILING)
    output = total(x * load(heads, head + SKIP, UNITS)) + heads.flat[head + OUTPUT_BIAS]
    output += total(h * load(heads, head + OUTPUT_WEIGHTS, HIDDEN))
    return Activations(a, b, h, output * OUTPUT_DISCS)


@inline
def update_head(
    weights: Weights, head: int, activations: Activations, step: float
) -> tuple[Vector, Vector]:
    """Backpropagate, adding `step` times the output's gradient. Returns its gradient by a and b."""
    (a, b, h, _value), heads = activations, weights.heads
    x = a * b
    # d_v is the output's derivative by v, or by the sum that is clipped to give v.
    d_h = where_between(load(heads, head + OUTPUT_WEIGHTS, HIDDEN), h, 0, HIDDEN_CEILING)
    d_x, d_hidden = load(heads, head + SKIP, UNITS), stack_buffer(HIDDEN, np.float32)
    store(d_hidden, 0, d_h)
    for unit in range(HIDDEN):
        start = head + HIDDEN_WEIGHTS + unit * UNITS
        unit_weights = load(heads, start, UNITS)
        d_x += unit_weights * d_hidden[unit]
        store(heads, start, unit_weights + x * (step * d_hidden[unit]))
    d_a = where_between(d_x * b, a, 0, FACTOR_CEILING)
    d_b = where_between(d_x * a, b, 0, FACTOR_CEILING)

    heads.flat[head + OUTPUT_BIAS] += step
    for start, gradient in ((OUTPUT_WEIGHTS, h), (HIDDEN_BIAS, d_h)):
        store(heads, head + start, load(heads, head + start, HIDDEN) + gradient * step)
    for start, wide_gradient in ((SKIP, x), (A_BIAS, d_a), (B_BIAS, d_b)):
        store(heads, head + start, load(heads, head + start, UNITS) + wide_gradient * step)
    return d_a, d_b


@inline
def update_rows(
    weights: Weights,
    selected: RowNumbers,
    upcoming: RowNumbers,
    d_a: Vector,
    d_b: Vector,
    rate: float,
) -> None:
    """Move the selected rows along d_a and d_b, and meanwhile fetch the upcoming ones."""
    for rotation in range(ROTATIONS):
        direction = concatenate(window(d_a, 0, HALF_ROW), window(d_b, 0, HALF_ROW))
        for feature in range(rotation, FEATURES, ROTATIONS):
            prefetch(weights.visits, u64(upcoming[feature]))
            for line in range(0, ROW_SIZE, LINE_FLOATS):
                prefetch(weights.rows, u64(i64(upcoming[feature]) * ROW_SIZE + line))
            _update_row(weights, i64(selected[feature]), direction, rate)
        d_a, d_b = window(d_a, QUARTER, UNITS), window(d_b, QUARTER, UNITS)


@inline
def _update_row(weights: Weights, row: int, direction: Vector, rate: float) -> None:
    one, visits = np.float32(1), weights.visits[u64(row)]
    weights.visits[u64(row)], weights.changed[u64(row)] = visits + one, True
    share = one / np.sqrt(one + visits * np.float32(1 / DECAY_VISITS)) + np.float32(MIN_ROW_RATE)
    old = load(weights.rows, row * ROW_SIZE, ROW_SIZE)
    new = old + (direction - old * WEIGHT_DECAY) * (np.float32(rate) * share)
    store(weights.rows, row * ROW_SIZE, clip(new, -MAX_ROW_WEIGHT, MAX_ROW_WEIGHT))
