"""The weights of AlphaZero's network, which are drawn, stored and checked without torch."""

from typing import NamedTuple

import numpy as np

from othello_arena.games.encoding import PLANES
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

MAX_BLOCKS = 12
LAYERS_OUTSIDE_BLOCKS = 4
NEAR_ZERO_LAYERS, NEAR_ZERO_SCALE = ("conv2", "cell_head", "board_head"), 0.02
"""These layers start near zero, so each block starts as the identity and the policy as uniform.
The network then trains without batch normalisation."""


class Architecture(NamedTuple):
    game: Game
    blocks: int
    channels: int
    hidden: int

    def layers(self) -> LayerShapes:
        """List the layers of `network.PolicyValueNetwork` in stored order, as (outputs, inputs)."""
        cells, channels = len(self.game.cells), self.channels
        layers: LayerShapes = {"stem": (channels, 9 * PLANES)}
        for block in range(self.blocks):
            layers[f"blocks.{block}.conv1"] = (channels, 9 * channels)
            layers[f"blocks.{block}.conv2"] = (channels, 9 * channels)
        layers["cell_head"] = (1, channels)
        layers["hidden"] = (self.hidden, cells * channels)
        layers["board_head"] = (cells + 1, self.hidden)
        return layers


class PolicyValueWeights(NamedTuple):
    architecture: Architecture
    parameters: Parameters

    @classmethod
    def random(cls, architecture: Architecture, rng: np.random.Generator) -> PolicyValueWeights:
        """Draw weights by He initialisation, N(0, 2 / fan_in), with zero biases."""
        parameters = {}
        for layer, (outputs, inputs) in architecture.layers().items():
            std = (2 / inputs) ** 0.5 * (NEAR_ZERO_SCALE if layer.endswith(NEAR_ZERO_LAYERS) else 1)
            parameters[f"{layer}.weight"] = rng.normal(0, std, (outputs, inputs)).astype(np.float16)
            parameters[f"{layer}.bias"] = np.zeros(outputs, np.float16)
        return cls(architecture, parameters)

    @classmethod
    def from_tensors(cls, game: Game, tensors: Tensors) -> PolicyValueWeights:
        layers = len(tensors) // 2
        blocks, odd = divmod(layers - LAYERS_OUTSIDE_BLOCKS, 2)
        if odd or not 1 <= blocks <= MAX_BLOCKS:
            raise ValueError(f"it has {layers} layers")
        channels, hidden = layer_width(tensors, 0), layer_width(tensors, layers - 2)
        if not (0 < channels <= MAX_CHANNELS and 0 < hidden <= MAX_HIDDEN):
            raise ValueError("a layer has the wrong size")
        architecture = Architecture(game, blocks, channels, hidden)
        return cls(architecture, read_parameters(tensors, architecture.layers()))

    def tensors(self) -> Tensors:
        return parameter_tensors(self.parameters, self.architecture.layers())
