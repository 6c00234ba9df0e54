"""The weights of a deep Q-network, which are drawn, stored and checked without torch."""

import math
from typing import NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import PLANES, action_count
from othello_arena.games.game import Game
from othello_arena.learning.common.layers import (
    MAX_CHANNELS,
    MAX_HIDDEN,
    LayerShapes,
    Parameters,
    layer_width,
    parameter_tensors,
    read_parameters,
)
from othello_arena.storage.model_file import Tensors

MAX_CONVOLUTIONS = 8


class Architecture(NamedTuple):
    game: Game
    channels: tuple[int, ...]
    """The output channels of each convolution."""
    hidden: int
    normalised: bool
    """Whether the hidden layer has layer normalisation, which has no parameters here."""

    def layers(self) -> LayerShapes:
        """List the layers of `network.QNetwork` that a model file holds, in stored order."""
        inputs = (PLANES, *self.channels)
        layers: LayerShapes = {
            f"convolutions.{n}": (outputs, inputs[n], 3, 3)
            for n, outputs in enumerate(self.channels)
        }
        layers["hidden"] = (self.hidden, self.channels[-1] * len(self.game.cells))
        layers["head"] = (action_count(self.game), self.hidden)
        return layers


class QNetworkWeights(NamedTuple):
    architecture: Architecture
    parameters: Parameters

    @classmethod
    def random(cls, architecture: Architecture, rng: np.random.Generator) -> QNetworkWeights:
        """Draw from U(-1 / sqrt(fan_in), 1 / sqrt(fan_in)), as torch's own layers do."""
        parameters = {}
        for layer, shape in architecture.layers().items():
            bound = math.prod(shape[1:]) ** -0.5
            parameters[f"{layer}.weight"] = rng.uniform(-bound, bound, shape).astype(np.float16)
            parameters[f"{layer}.bias"] = rng.uniform(-bound, bound, shape[:1]).astype(np.float16)
        return cls(architecture, parameters)

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> QNetworkWeights:
        layers = len(tensors) // 2
        if not 1 <= layers - 2 <= MAX_CONVOLUTIONS:
            raise ValueError(f"it has {layers} layers")
        *channels, hidden = (layer_width(tensors, number) for number in range(layers - 1))
        if not (all(0 < width <= MAX_CHANNELS for width in channels) and 0 < hidden <= MAX_HIDDEN):
            raise ValueError("a layer has the wrong size")
        normalised = bool(validate_tensor(tensors, "normalised", np.uint8, (1,)).item())
        architecture = Architecture(game, tuple(channels), hidden, normalised)
        return cls(architecture, read_parameters(tensors, architecture.layers()))

    def tensors(self) -> Tensors:
        tensors = parameter_tensors(self.parameters, self.architecture.layers())
        return tensors | {"normalised": np.array([self.architecture.normalised], np.uint8)}
