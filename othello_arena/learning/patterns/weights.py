"""The weights of a pattern model while it learns, and the step that moves them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.ntuple.network import (
    Patterns,
    count_places,
    mirror_places,
    pattern_places,
    phase_counts,
    phase_size,
)
from othello_arena.evaluation.ntuple.sparse import filled, thinned
from othello_arena.games.game import Game
from othello_arena.games.rules import Rules, empty_count
from othello_arena.jit.bitboard import Bits, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch
from othello_arena.jit.simd import items
from othello_arena.storage.model_file import Tensors

VALUE, VISITS = 0, 1
LARGEST_VALUE = 127.0
HASTY_VISITS = 200.0
"""After this many visits a weight's step shrinks with their square root, so that rare patterns
learn from a few games while common ones average over many."""
SMALLEST_STEP = 0.012
"""As a share of the first step. The player keeps changing, so no weight may stop."""


class Weights(NamedTuple):
    model: Patterns
    ledger: NDArray[np.float32]
    """Each weight's VALUE before rounding, and its VISITS. Mirror images use the lower place."""
    mirrors: NDArray[np.uint32]

    @classmethod
    def of(cls, game: Game, ledger: NDArray[np.float32]) -> Weights:
        """`ledger` is indexed by phase, place, and VALUE or VISITS."""
        mirrors = mirror_places(game)
        owners = np.minimum(mirrors, np.arange(len(mirrors), dtype=np.uint32))
        rounded = np.empty(ledger.shape[:2], np.int16)
        for phase, values in enumerate(ledger[..., VALUE]):
            rounded[phase] = np.rint(values * POINT).astype(np.int16)[owners]
        return cls(Patterns.of(game, rounded), ledger.reshape(-1, 2), mirrors)

    @classmethod
    def blank(cls, game: Game) -> Weights:
        model = Patterns.blank(game)
        return cls(model, np.zeros((len(model.weights), 2), np.float32), mirror_places(game))

    @classmethod
    def from_state(cls, game: Game, state: Tensors) -> Weights:
        ledger = filled(state, "ledger", np.float32, phase_counts(game), phase_size(game), (2,))
        ledger[..., VALUE].clip(-LARGEST_VALUE, LARGEST_VALUE, out=ledger[..., VALUE])
        ledger[..., VISITS].clip(min=0, out=ledger[..., VISITS])
        return cls.of(game, ledger)

    def state(self) -> Tensors:
        """Most patterns never occur, and are left out."""
        visited = self.ledger[:, VISITS].reshape(self.model.layout.phase_count, -1) > 0
        return thinned("ledger", self.ledger, visited)

    def split(self, game: Game, phases: int) -> Weights:
        """More phases, each starting from the weights that served its part of the game."""
        before = self.model.layout.phase_count
        by_phase = self.ledger.reshape(before, -1, 2)
        return self.of(game, by_phase[np.arange(phases) * before // phases])


@inline
def nudge(weights: Weights, rules: Rules, me: Bits, opp: Bits, change: float) -> None:
    """Moves every weight that scores this position: a new one by `change`, others by less."""
    layout = weights.model.layout
    phase = u64(layout.phase_starts[empty_count(rules, me, opp)])
    places = items(pattern_places(layout, rules, me, opp))
    for pattern in range(layout.pattern_count):  # most are far from the cache: ask for all at once
        place = u64(places[pattern])
        mirror = u64(weights.mirrors[place])
        prefetch(weights.ledger, u64(2) * (phase + min(place, mirror)))
        prefetch(weights.model.weights, phase + mirror)
    for pattern in range(layout.pattern_count):
        _nudge_one(weights, phase, u64(places[pattern]), np.float32(change))
    for place in count_places(rules, me, opp):
        _nudge_one(weights, phase, u64(place), np.float32(change))


@inline
def _nudge_one(weights: Weights, phase: Bits, place: Bits, change: np.float32) -> None:
    one, limit = np.float32(1), np.float32(LARGEST_VALUE)
    mirror = u64(weights.mirrors[place])
    owner = phase + min(place, mirror)
    visits = weights.ledger[owner, VISITS]
    haste = one / np.sqrt(one + visits * np.float32(1 / HASTY_VISITS)) + np.float32(SMALLEST_STEP)
    value = min(max(weights.ledger[owner, VALUE] + haste * change, -limit), limit)
    weights.ledger[owner, VALUE], weights.ledger[owner, VISITS] = value, visits + one
    rounded = np.rint(value * np.float32(POINT))
    if weights.model.weights[phase + place] != rounded:  # a write evicts it from the other cores
        weights.model.weights[phase + place] = weights.model.weights[phase + mirror] = rounded
