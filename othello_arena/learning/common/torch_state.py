"""Copies weights and optimiser state between torch and the arrays of a model file."""

from collections.abc import Iterable, Mapping
from itertools import chain

import torch
from torch import nn

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.learning.common.layers import Parameters, tensor_names
from othello_arena.storage.model_file import Tensors

type TorchTensors = dict[str, torch.Tensor]


def ordered_parameters(network: nn.Module, layers: Iterable[str]) -> TorchTensors:
    """Return the weight and bias of each named layer, in the order of `layers`."""
    return {name: network.get_parameter(name) for name in tensor_names(layers)}


def load_parameters(network: nn.Module, parameters: Parameters) -> None:
    """Raises RuntimeError, naming the layer, if the module's layers are not exactly these."""
    network.load_state_dict({name: torch.tensor(array) for name, array in parameters.items()})


def half_precision(parameters: Mapping[str, torch.Tensor]) -> Parameters:
    return {name: tensor.detach().cpu().half().numpy() for name, tensor in parameters.items()}


def numbered[T](prefix: str, parameters: Mapping[str, T]) -> dict[str, T]:
    """Rename parameters as a checkpoint does: `prefix/0`, `prefix/1` and so on."""
    return {f"{prefix}/{number}": each for number, each in enumerate(parameters.values())}


def optimiser_tensors(*optimisers: torch.optim.Optimizer) -> TorchTensors:
    """Name the optimisers' state as a checkpoint does: `exp_avg/0` and so on.

    Parameters are numbered through all the optimisers, in the order in which each was given them.
    """
    states = chain.from_iterable(optimiser.state.values() for optimiser in optimisers)
    return {
        f"{name}/{number}": tensor
        for number, state in enumerate(states)
        for name, tensor in state.items()
    }


def copy_out(tensors: TorchTensors) -> Tensors:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in tensors.items()}


def copy_in(tensors: TorchTensors, state: Tensors) -> None:
    """Overwrite each tensor with its namesake in `state`. Raises ValueError if one does not fit."""
    for name, tensor in tensors.items():
        dtype = torch.empty(0, dtype=tensor.dtype).numpy().dtype.type
        stored = validate_tensor(state, name, dtype, tuple(tensor.shape))
        tensor.detach().copy_(torch.tensor(stored))
