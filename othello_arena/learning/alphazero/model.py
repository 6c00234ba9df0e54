"""The weights of AlphaZero's network: residual blocks of 3x3 convolutions, a policy and a value.

Reading them needs no torch. `policy_value` runs them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import PLANES
from othello_arena.games.game import Game
from othello_arena.learning.dqn.model import MAX_CHANNELS, MAX_HIDDEN, layer_tensors
from othello_arena.storage.model_file import Tensors

MAX_BLOCKS = 12
OTHER_LAYERS = 4
"""Besides the blocks: the first convolution and the three layers of the heads."""


class PolicyValueWeights(NamedTuple):
    """Each layer's weights, as a matrix with a row for each output, and then its biases.

    The layers are the first convolution, two for each block, a 1x1 convolution to a logit for each
    cell, a hidden layer over the whole board, and from that another logit a cell and the value.
    """

    parameters: tuple[NDArray[np.float16], ...]

    @classmethod
    def random(
        cls, game: Game, blocks: int, channels: int, hidden: int, rng: np.random.Generator
    ) -> PolicyValueWeights:
        shapes = _weight_shapes(game, blocks, channels, hidden)
        # Blocks that begin as the identity, and heads with no opinion, need no batch normalisation.
        quiet = {*range(2, 2 * blocks + 1, 2), len(shapes) - 3, len(shapes) - 1}
        parameters = []
        for layer, (outputs, inputs) in enumerate(shapes):
            spread = (2 / inputs) ** 0.5 * (0.02 if layer in quiet else 1)
            parameters += [rng.normal(0, spread, (outputs, inputs)), np.zeros(outputs)]
        return cls(tuple(parameter.astype(np.float16) for parameter in parameters))

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> PolicyValueWeights:
        layers = len(tensors) // 2
        blocks, odd = divmod(layers - OTHER_LAYERS, 2)
        if odd or not 1 <= blocks <= MAX_BLOCKS:
            raise ValueError(f"it has {layers} layers")
        channels, hidden = (
            len(validate_tensor(tensors, f"bias{layer}", np.float16, (None,)))
            for layer in (0, layers - 2)
        )
        if not (0 < channels <= MAX_CHANNELS and 0 < hidden <= MAX_HIDDEN):
            raise ValueError("a layer has the wrong size")
        parameters = []
        for n, shape in enumerate(_weight_shapes(game, blocks, channels, hidden)):
            parameters.append(validate_tensor(tensors, f"weight{n}", np.float16, shape))
            parameters.append(validate_tensor(tensors, f"bias{n}", np.float16, shape[:1]))
        return cls(tuple(parameters))

    def tensors(self) -> Tensors:
        return layer_tensors(self.parameters)


def _weight_shapes(game: Game, blocks: int, channels: int, hidden: int) -> list[tuple[int, int]]:
    cells = len(game.cells)
    trunk = [(channels, 9 * PLANES)] + [(channels, 9 * channels)] * (2 * blocks)
    return [*trunk, (1, channels), (hidden, cells * channels), (cells + 1, hidden)]
