"""A small network that scores an Othello position: features, one sigmoid layer, one output.

It has no biases. Its sigmoids are centred on zero, which shifts every score alike.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, evaluate, validate_tensor
from othello_arena.evaluation.othello_features import FEATURE_COUNT, Border, border_of, features
from othello_arena.games.game import Game
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import implements
from othello_arena.jit.simd_float import WIDTH, broadcast, centred_sigmoid, load_f32x16, reduce_add
from othello_arena.storage.model_file import Tensors

MAX_UNITS = 256
MAX_WEIGHT = 1000.0
OUTPUT_POINTS = 16
"""What an output of 1 is worth to a search."""


class FeatureNet(NamedTuple):
    weights: NDArray[np.float32]
    """A column for each unit: its weight for each feature, and last its weight in the output.

    Features that are not used have zeros, and so do the units that fill the last vector.
    """
    border: Border

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> FeatureNet:
        if game.family != "othello":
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
    """The network speaks for the side that has just moved."""
    inputs, units = features(rules, net.border, opp, me), net.weights.shape[1]
    outputs = broadcast(0)
    for first in range(0, units, WIDTH):
        sums = broadcast(0)
        for feature in range(FEATURE_COUNT):
            sums = sums + broadcast(inputs[feature]) * load_f32x16(
                net.weights, feature * units + first
            )
        last_row = load_f32x16(net.weights, FEATURE_COUNT * units + first)
        outputs = outputs + centred_sigmoid(sums) * last_row
    return -int(reduce_add(outputs) * np.float32(OUTPUT_POINTS * POINT))
