"""AlphaZero's network in torch."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.learning.alphazero.model import PolicyValueWeights
from othello_arena.learning.common.device import Device

HUGE = 1e4
type Layer = tuple[torch.Tensor, torch.Tensor]


def layers_of(parameters: Sequence[torch.Tensor], device: Device) -> list[Layer]:
    """Weights and biases as `forward` takes them: filters with their channels last."""
    cast = [p.to(torch.bfloat16 if device.use_bf16 else torch.float32) for p in parameters]
    *trunk, local, hidden, output = zip(cast[::2], cast[1::2], strict=True)
    filters = [(w.view(len(w), 3, 3, -1).permute(0, 3, 1, 2), bias) for w, bias in trunk]
    return [*filters, local, hidden, output]


def forward(layers: Sequence[Layer], images: torch.Tensor) -> torch.Tensor:
    """For each position: the policy's logits, by cell as the board is drawn, and then the value."""
    first, *blocks, local, hidden, output = layers
    features = images.to(first[0].dtype, memory_format=torch.channels_last)
    features = functional.conv2d(features, *first, padding=1).relu_()
    for inner, outer in zip(blocks[::2], blocks[1::2], strict=True):
        change = functional.conv2d(features, *inner, padding=1).relu_()
        features = functional.conv2d(change, *outer, padding=1).add_(features).relu_()
    by_cell = features.permute(0, 2, 3, 1).flatten(1, 2)
    whole = functional.linear(functional.linear(by_cell.flatten(1), *hidden).relu_(), *output)
    whole = whole.float()
    logits = functional.linear(by_cell, *local).squeeze(2) + whole[:, :-1]
    return torch.cat((logits, whole[:, -1:].tanh()), 1)


class NetworkEvaluator:
    """A network that no longer learns, in the form that a search consults."""

    def __init__(self, game: Game, net: PolicyValueWeights, device: Device) -> None:
        self._game, self._device = game, device
        self._layers = layers_of(
            [torch.tensor(p).to(device.device) for p in net.parameters], device
        )

    def __call__(self, boards: Boards) -> NDArray[np.float32]:
        outputs = forward(self._layers, self._device.images(self._game, boards))
        return outputs.nan_to_num_(0, HUGE, -HUGE).cpu().numpy()[: len(boards)]
