"""Saving and restoring what a torch learner holds."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
import torch

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors


def adam(parameters: Sequence[torch.Tensor]) -> torch.optim.Adam:
    """Like `muon`, it has its averages before the first update, so that they can be saved."""
    optimiser = torch.optim.Adam(parameters, fused=True)
    for parameter in parameters:
        optimiser.state[parameter] = {
            "step": parameter.new_zeros(()),
            "exp_avg": torch.zeros_like(parameter),
            "exp_avg_sq": torch.zeros_like(parameter),
        }
    return optimiser


def muon(matrices: Sequence[torch.Tensor]) -> torch.optim.Muon:
    """It evens out each step over a matrix's directions, so rare features learn as fast as any."""
    optimiser = torch.optim.Muon(
        matrices, weight_decay=0.1, momentum=0.9, adjust_lr_fn="match_rms_adamw"
    )
    for matrix in matrices:
        optimiser.state[matrix] = {"momentum_buffer": torch.zeros_like(matrix)}
    return optimiser


def named(
    *optimisers: torch.optim.Optimizer, **networks: Sequence[torch.Tensor]
) -> dict[str, torch.Tensor]:
    """The optimisers' averages and the networks' parameters, sharing their memory."""
    tensors: dict[str, torch.Tensor] = {}
    for n, averages in enumerate(chain(*(each.state.values() for each in optimisers))):
        tensors |= {f"{name}/{n}": tensor for name, tensor in averages.items()}
    for name, parameters in networks.items():
        tensors |= {f"{name}/{n}": tensor.detach() for n, tensor in enumerate(parameters)}
    return tensors


def copied_out(tensors: Mapping[str, torch.Tensor]) -> Tensors:
    return {name: tensor.cpu().numpy().copy() for name, tensor in tensors.items()}


def copy_in(tensors: Mapping[str, torch.Tensor], state: Tensors) -> None:
    for name, tensor in tensors.items():
        tensor.copy_(torch.tensor(validate_tensor(state, name, np.float32, tuple(tensor.shape))))
