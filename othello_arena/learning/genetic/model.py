"""A multilayer perceptron that values an Othello afterstate from its features x.

    output = v . (sigmoid(W x) - 0.5)

It has no biases. Centring the sigmoids on zero shifts every output alike.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, evaluate, validate_tensor
from othello_arena.evaluation.othello_features import FEATURE_COUNT, Border, border_of, features
from othello_arena.games.game import OTHELLO_GAMES, Game
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import implements
from othello_arena.jit.simd_float import WIDTH, broadcast, centred_sigmoid, load_f32x16, reduce_add
from othello_arena.storage.model_file import Tensors

MAX_UNITS = 256
MAX_WEIGHT = 1000.0
OUTPUT_POINTS = 16
"""The search score of an output of 1, in points."""


class FeatureNet(NamedTuple):
    weights: NDArray[np.float32]
    """Shape (FEATURE_COUNT + 1, units): W with a column for each unit, and v as the last row.

    Unused features have zeros, and so do the units that pad the width to whole SIMD vectors.
    """
    border: Border

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> FeatureNet:
        if game.id not in OTHELLO_GAMES:
            raise ValueError("this network plays only Othello")
        weights = validate_tensor(tensors, "weights", np.float32, (FEATURE_COUNT + 1, None))
        if weights.shape[1] not in range(WIDTH, MAX_UNITS + 1, WIDTH):
            raise ValueError(f"weights has {weights.shape[1]} units")
        if np.abs(weights).max() > MAX_WEIGHT:
            raise ValueError("a weight is too large")
        return cls(weights, border_of(game))

    def tensors(self) -> Tensors:
        return {"weights": self.weights}


@implements(evaluate, FeatureNet)
def _evaluate(net: FeatureNet, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Negate the output, which is for the side that has just moved."""
    inputs, units = features(rules, net.border, opp, me), net.weights.shape[1]
    outputs = broadcast(0)
    for first in range(0, units, WIDTH):
        sums = broadcast(0)
        for feature in range(FEATURE_COUNT):
            weights = load_f32x16(net.weights, feature * units + first)
            sums = sums + broadcast(inputs[feature]) * weights
        output_weights = load_f32x16(net.weights, FEATURE_COUNT * units + first)
        outputs = outputs + centred_sigmoid(sums) * output_weights
    return -int(reduce_add(outputs) * np.float32(OUTPUT_POINTS * POINT))
