"""Optimisers whose state exists before the first update, so that a checkpoint can fill it."""

from collections.abc import Iterable

import torch


class _Adam(torch.optim.Adam):
    def _accelerator_graph_capture_health_check(self) -> None:
        """Skip a check that starts any listed GPU, even a broken one, at each step on the CPU."""


def adam(parameters: Iterable[torch.Tensor]) -> torch.optim.Adam:
    optimiser = _Adam(parameters, fused=True)
    for parameter in optimiser.param_groups[0]["params"]:
        optimiser.state[parameter] = {
            "step": parameter.new_zeros(()),
            "exp_avg": torch.zeros_like(parameter),
            "exp_avg_sq": torch.zeros_like(parameter),
        }
    return optimiser


def muon(matrices: Iterable[torch.Tensor]) -> torch.optim.Muon:
    """Make a Muon optimiser: momentum SGD that orthogonalises each matrix's update.

    Every direction then moves equally far, so rare features learn as fast as common ones.
    """
    optimiser = torch.optim.Muon(
        matrices, weight_decay=0.1, momentum=0.9, adjust_lr_fn="match_rms_adamw"
    )
    for matrix in optimiser.param_groups[0]["params"]:
        optimiser.state[matrix] = {"momentum_buffer": torch.zeros_like(matrix)}
    return optimiser
