"""A neural network's parameters as NumPy arrays, so that a model is read without torch.

In memory a parameter has its `nn.Module` name, such as `hidden.weight`. In a model file it is
`weight2` or `bias2`, numbered by its layer's place in the network's `LayerShapes`.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors

MAX_CHANNELS = 256
MAX_HIDDEN = 2048

type LayerShapes = dict[str, tuple[int, ...]]
"""The shape of each layer's weight, outputs first, by the layer's name and in stored order."""
type Parameters = dict[str, NDArray[np.float16]]
"""Weights and biases by name. Half precision plays as well in half the space."""


def tensor_names(layers: Iterable[str]) -> dict[str, str]:
    """Map each parameter's name to its name in a model file, in stored order."""
    return {
        f"{layer}.{part}": f"{part}{number}"
        for number, layer in enumerate(layers)
        for part in ("weight", "bias")
    }


def parameter_shapes(layers: LayerShapes) -> dict[str, tuple[int, ...]]:
    """Return the shape of each weight and bias, in stored order."""
    shapes: dict[str, tuple[int, ...]] = {}
    for layer, shape in layers.items():
        shapes |= {f"{layer}.weight": shape, f"{layer}.bias": shape[:1]}
    return shapes


def layer_width(tensors: Tensors, number: int) -> int:
    """Count the outputs of a layer in a model file."""
    return len(validate_tensor(tensors, f"bias{number}", np.float16, (None,)))


def read_parameters(tensors: Tensors, layers: LayerShapes) -> Parameters:
    """Raises ValueError unless the model file's tensors have these shapes."""
    names = tensor_names(layers)
    return {
        name: validate_tensor(tensors, names[name], np.float16, shape)
        for name, shape in parameter_shapes(layers).items()
    }


def parameter_tensors(parameters: Parameters, layers: LayerShapes) -> Tensors:
    return {stored: parameters[name] for name, stored in tensor_names(layers).items()}
