"""The weights of a deep Q-network: 3x3 convolutions, one hidden layer, and a Q for each move.

Reading them needs no torch. `q_network` runs them.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import PLANES, action_count
from othello_arena.games.game import Game
from othello_arena.storage.model_file import Tensors

MAX_CONVOLUTIONS = 8
MAX_CHANNELS = 256
MAX_HIDDEN = 2048


class QNetworkWeights(NamedTuple):
    parameters: tuple[NDArray[np.float16], ...]
    """Each layer's weights and then its biases. Half precision plays as well in half the space."""
    normalised: bool
    """Whether the hidden layer has layer normalisation, without weights of its own."""

    @classmethod
    def random(
        cls, game: Game, widths: Sequence[int], normalised: bool, rng: np.random.Generator
    ) -> QNetworkWeights:
        """`widths` has the channels of each convolution, and last the hidden units."""
        parameters = []
        for shape in _weight_shapes(game, widths):
            bound = math.prod(shape[1:]) ** -0.5  # as torch's own layers begin
            parameters += [rng.uniform(-bound, bound, size) for size in (shape, shape[:1])]
        return cls(tuple(parameter.astype(np.float16) for parameter in parameters), normalised)

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> QNetworkWeights:
        layers = len(tensors) // 2
        if not 1 <= layers - 2 <= MAX_CONVOLUTIONS:
            raise ValueError(f"it has {layers} layers")
        biases = [validate_tensor(tensors, f"bias{n}", np.float16, (None,)) for n in range(layers)]
        *channels, hidden, outputs = map(len, biases)
        fits = all(0 < width <= MAX_CHANNELS for width in channels) and 0 < hidden <= MAX_HIDDEN
        if not fits or outputs != action_count(game):
            raise ValueError("a layer has the wrong size")
        parameters: list[NDArray[Any]] = []
        for n, shape in enumerate(_weight_shapes(game, [*channels, hidden])):
            parameters += [validate_tensor(tensors, f"weight{n}", np.float16, shape), biases[n]]
        return cls(
            tuple(parameters), bool(validate_tensor(tensors, "normalised", np.uint8, (1,)).item())
        )

    def tensors(self) -> Tensors:
        normalised: Tensors = {"normalised": np.array([self.normalised], np.uint8)}
        return layer_tensors(self.parameters) | normalised


def layer_tensors(parameters: Sequence[NDArray[Any]]) -> Tensors:
    return {
        f"{'bias' if n % 2 else 'weight'}{n // 2}": parameter
        for n, parameter in enumerate(parameters)
    }


def _weight_shapes(game: Game, widths: Sequence[int]) -> list[tuple[int, ...]]:
    *channels, hidden = widths
    inputs = [PLANES, *channels]
    convolutions = [(made, taken, 3, 3) for made, taken in zip(channels, inputs, strict=False)]
    return [*convolutions, (hidden, channels[-1] * len(game.cells)), (action_count(game), hidden)]
