"""An n-tuple network's weights in training, and the gradient step that moves them.

The search reads 16-bit weights. Each is the rounded copy of a float master weight, in which steps
too small to survive rounding add up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.ntuple.network import (
    NTupleNetwork,
    count_indices,
    feature_indices,
    phase_counts,
    phase_size,
    symmetric_indices,
)
from othello_arena.evaluation.ntuple.sparse import from_sparse, to_sparse
from othello_arena.games.game import Game
from othello_arena.games.rules import Rules, empty_count
from othello_arena.jit.bitboard import Bitboard, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch
from othello_arena.jit.simd import items
from othello_arena.storage.model_file import Tensors

VALUE, VISITS = 0, 1
MAX_VALUE = 127.0
"""In points: about the most that a 16-bit weight holds."""
STEP_DECAY_VISITS = 200.0
"""A weight's step is scaled by 1 / sqrt(1 + visits / STEP_DECAY_VISITS) + MIN_STEP_SHARE, so that
rare patterns learn from a few games while common ones average over many."""
MIN_STEP_SHARE = 0.012
"""The policy keeps changing, so no weight may stop learning."""


class Weights(NamedTuple):
    model: NTupleNetwork
    master_weights: NDArray[np.float32]
    """Shape (weights, 2): each one's VALUE in points, and its VISITS."""
    mirror_indices: NDArray[np.uint32]
    """Each weight's mirror image within a phase. The two share the lower index's master weight."""

    @classmethod
    def of(cls, game: Game, master_weights: NDArray[np.float32]) -> Weights:
        """`master_weights` has shape (phases, weights in a phase, 2)."""
        mirror_indices = symmetric_indices(game)
        shared = np.minimum(mirror_indices, np.arange(len(mirror_indices), dtype=np.uint32))
        rounded = np.empty(master_weights.shape[:2], np.int16)
        for phase, values in enumerate(master_weights[..., VALUE]):
            rounded[phase] = np.rint(values * POINT).astype(np.int16)[shared]
        return cls(NTupleNetwork.of(game, rounded), master_weights.reshape(-1, 2), mirror_indices)

    @classmethod
    def zeros(cls, game: Game) -> Weights:
        model = NTupleNetwork.zeros(game)
        return cls(model, np.zeros((len(model.weights), 2), np.float32), symmetric_indices(game))

    @classmethod
    def from_state(cls, game: Game, state: Tensors) -> Weights:
        master_weights = from_sparse(
            state, "ledger", np.float32, phase_counts(game), phase_size(game), (2,)
        )
        master_weights[..., VALUE].clip(-MAX_VALUE, MAX_VALUE, out=master_weights[..., VALUE])
        master_weights[..., VISITS].clip(min=0, out=master_weights[..., VISITS])
        return cls.of(game, master_weights)

    def state(self) -> Tensors:
        """Store only the visited weights, since most patterns never occur."""
        visited = self.master_weights[:, VISITS].reshape(self.model.layout.phase_count, -1) > 0
        return to_sparse("ledger", self.master_weights, visited)

    def split(self, game: Game, phases: int) -> Weights:
        """Divide the game into more phases, each starting as a copy of the one that covered it."""
        before = self.model.layout.phase_count
        by_phase = self.master_weights.reshape(before, -1, 2)
        return self.of(game, by_phase[np.arange(phases) * before // phases])


@inline
def td_update(weights: Weights, rules: Rules, me: Bitboard, opp: Bitboard, change: float) -> None:
    """Add `change`, scaled by each weight's step, to every weight that the position selects.

    The value is linear in the weights, so this is its gradient step. `change` is in points.
    """
    layout = weights.model.layout
    phase_start = u64(layout.phase_starts[empty_count(rules, me, opp)])
    indices = items(feature_indices(layout, rules, me, opp))
    for pattern in range(layout.pattern_count):  # most miss the cache, so fetch them all at once
        index = u64(indices[pattern])
        mirror = u64(weights.mirror_indices[index])
        prefetch(weights.master_weights, u64(2) * (phase_start + min(index, mirror)))
        prefetch(weights.model.weights, phase_start + mirror)
    for pattern in range(layout.pattern_count):
        _update_weight(weights, phase_start, u64(indices[pattern]), np.float32(change))
    for index in count_indices(rules, me, opp):
        _update_weight(weights, phase_start, u64(index), np.float32(change))


@inline
def _update_weight(
    weights: Weights, phase_start: Bitboard, index: Bitboard, change: np.float32
) -> None:
    one, limit = np.float32(1), np.float32(MAX_VALUE)
    mirror = u64(weights.mirror_indices[index])
    master = phase_start + min(index, mirror)
    visits = weights.master_weights[master, VISITS]
    decay = one / np.sqrt(one + visits * np.float32(1 / STEP_DECAY_VISITS))
    step = decay + np.float32(MIN_STEP_SHARE)
    value = min(max(weights.master_weights[master, VALUE] + step * change, -limit), limit)
    weights.master_weights[master, VALUE] = value
    weights.master_weights[master, VISITS] = visits + one
    quantised, rounded = weights.model.weights, np.rint(value * np.float32(POINT))
    if quantised[phase_start + index] != rounded:  # a write evicts the line from other cores
        quantised[phase_start + index] = quantised[phase_start + mirror] = rounded
