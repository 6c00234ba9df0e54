"""The weights of a pattern model while it learns, and the step that moves them."""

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
STEP_DECAY_VISITS = 200.0
"""After this many visits a weight's step shrinks with their square root, so that rare patterns
learn from a few games while common ones average over many."""
MIN_STEP = 0.012
"""As a share of the first step. The player keeps changing, so no weight may stop."""


class Weights(NamedTuple):
    model: NTupleNetwork
    master_weights: NDArray[np.float32]
    """Each weight's VALUE before rounding, and its VISITS. Mirror images use the lower place."""
    mirrors: NDArray[np.uint32]

    @classmethod
    def of(cls, game: Game, master_weights: NDArray[np.float32]) -> Weights:
        """`master_weights` is indexed by phase, place, and VALUE or VISITS."""
        mirrors = symmetric_indices(game)
        owners = np.minimum(mirrors, np.arange(len(mirrors), dtype=np.uint32))
        rounded = np.empty(master_weights.shape[:2], np.int16)
        for phase, values in enumerate(master_weights[..., VALUE]):
            rounded[phase] = np.rint(values * POINT).astype(np.int16)[owners]
        return cls(NTupleNetwork.of(game, rounded), master_weights.reshape(-1, 2), mirrors)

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
        """Most patterns never occur, and are left out."""
        visited = self.master_weights[:, VISITS].reshape(self.model.layout.phase_count, -1) > 0
        return to_sparse("ledger", self.master_weights, visited)

    def split(self, game: Game, phases: int) -> Weights:
        """More phases, each starting from the weights that served its part of the game."""
        before = self.model.layout.phase_count
        by_phase = self.master_weights.reshape(before, -1, 2)
        return self.of(game, by_phase[np.arange(phases) * before // phases])


@inline
def td_update(weights: Weights, rules: Rules, me: Bitboard, opp: Bitboard, change: float) -> None:
    """Moves every weight that scores this position: a new one by `change`, others by less."""
    layout = weights.model.layout
    phase = u64(layout.phase_starts[empty_count(rules, me, opp)])
    places = items(feature_indices(layout, rules, me, opp))
    for pattern in range(layout.pattern_count):  # most are far from the cache: ask for all at once
        place = u64(places[pattern])
        mirror = u64(weights.mirrors[place])
        prefetch(weights.master_weights, u64(2) * (phase + min(place, mirror)))
        prefetch(weights.model.weights, phase + mirror)
    for pattern in range(layout.pattern_count):
        _update_weight(weights, phase, u64(places[pattern]), np.float32(change))
    for place in count_indices(rules, me, opp):
        _update_weight(weights, phase, u64(place), np.float32(change))


@inline
def _update_weight(weights: Weights, phase: Bitboard, place: Bitboard, change: np.float32) -> None:
    one, limit = np.float32(1), np.float32(MAX_VALUE)
    mirror = u64(weights.mirrors[place])
    owner = phase + min(place, mirror)
    visits = weights.master_weights[owner, VISITS]
    haste = one / np.sqrt(one + visits * np.float32(1 / STEP_DECAY_VISITS)) + np.float32(MIN_STEP)
    value = min(max(weights.master_weights[owner, VALUE] + haste * change, -limit), limit)
    weights.master_weights[owner, VALUE], weights.master_weights[owner, VISITS] = (
        value,
        visits + one,
    )
    rounded = np.rint(value * np.float32(POINT))
    if weights.model.weights[phase + place] != rounded:  # a write evicts it from the other cores
        weights.model.weights[phase + place] = weights.model.weights[phase + mirror] = rounded
