"""Saving and restoring what a torch learner holds."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch

from othello_arena.models.model import checked
from othello_arena.storage.model_file import Tensors


def adam(parameters: Sequence[torch.Tensor]) -> torch.optim.Adam:
    """torch makes its averages at the first update; this one has them to save from the start."""
    optimiser = torch.optim.Adam(parameters, fused=True)
    for parameter in parameters:
        optimiser.state[parameter] = {
            "step": parameter.new_zeros(()),
            "exp_avg": torch.zeros_like(parameter),
            "exp_avg_sq": torch.zeros_like(parameter),
        }
    return optimiser


def named(
    optimiser: torch.optim.Optimizer, **networks: Sequence[torch.Tensor]
) -> dict[str, torch.Tensor]:
    """The optimiser's averages and the networks' parameters, sharing their memory."""
    tensors: dict[str, torch.Tensor] = {}
    for n, averages in enumerate(optimiser.state.values()):
        tensors |= {f"{name}/{n}": tensor for name, tensor in averages.items()}
    for name, parameters in networks.items():
        tensors |= {f"{name}/{n}": tensor.detach() for n, tensor in enumerate(parameters)}
    return tensors


def copied_out(tensors: Mapping[str, torch.Tensor]) -> Tensors:
    return {name: tensor.cpu().numpy().copy() for name, tensor in tensors.items()}


def copy_in(tensors: Mapping[str, torch.Tensor], state: Tensors) -> None:
    for name, tensor in tensors.items():
        tensor.copy_(torch.tensor(checked(state, name, np.float32, tuple(tensor.shape))))
