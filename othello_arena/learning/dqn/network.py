"""The deep Q-network as a torch module.

A change to `forward` needs nothing else. A layer with parameters must also have its name and shape
in `Architecture.layers` (model.py), from which its weights are drawn, stored and checked.
"""

from abc import ABC, abstractmethod
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from othello_arena.games.encoding import PLANES, action_count, actions, legal_cells
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards
from othello_arena.learning.common.device import Device
from othello_arena.learning.common.torch_state import (
    TorchTensors,
    half_precision,
    load_parameters,
    ordered_parameters,
)
from othello_arena.learning.dqn.model import Architecture, QNetworkWeights

LAYER_NORM_GAIN = 0.2
MAX_INFERENCE_BATCH = 512


class QNetwork(nn.Module):
    """3x3 convolutions, one hidden layer, and a head with a Q for each action."""

    def __init__(self, architecture: Architecture, dueling: bool) -> None:
        super().__init__()
        game, channels, hidden, self.normalised = architecture
        self.convolutions = nn.ModuleList(
            nn.Conv2d(inputs, outputs, kernel_size=3, padding=1)
            for inputs, outputs in pairwise((PLANES, *channels))
        )
        self.hidden = nn.Linear(channels[-1] * len(game.cells), hidden)
        self.head = (DuelingHead if dueling else nn.Linear)(hidden, action_count(game))

    def forward(self, planes: torch.Tensor, count: int | None = None) -> torch.Tensor:
        """Map planes (batch, PLANES, rows, columns) to Q (count, actions) for the side to move.

        The batch beyond its first `count` positions is padding.
        """
        x = planes.float()
        for convolution in self.convolutions:
            x = convolution(x).relu_()
        x = self.hidden(x.flatten(1))[:count].float()
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for Q itself
            if self.normalised:  # without it, every unit may die while the targets are near zero
                x = LAYER_NORM_GAIN * functional.layer_norm(x, x.shape[1:])
            q: torch.Tensor = self.head(x.relu())
        return q


class DuelingHead(nn.Linear):
    """Dueling head: Q(s, a) = V(s) + A(s, a), where `weight` and `bias` give the advantage A.

    From Wang et al., "Dueling network architectures for deep reinforcement learning" (2016). Unlike
    there, the mean advantage is not subtracted, and both streams share the hidden layer.
    """

    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__(inputs, actions)
        self.value = nn.Linear(inputs, 1)

    def folded(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the weight and bias of the one linear layer that computes V + A."""
        return self.weight + self.value.weight, self.bias + self.value.bias

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return functional.linear(x, *self.folded())


class QValues(ABC):
    """Any Q-network, called with bitboards."""

    game: Game

    @abstractmethod
    def __call__(self, boards: Boards) -> torch.Tensor:
        """Return Q with shape (boards, actions), for legal and illegal actions alike."""

    def legal_q(self, boards: Boards) -> NDArray[np.float32]:
        """Return Q with shape (boards, CELLS), without gradients, and NaN for illegal moves."""
        game, values = self.game, np.empty((len(boards), CELLS), np.float32)
        for first in range(0, len(boards), MAX_INFERENCE_BATCH):
            rows = slice(first, first + MAX_INFERENCE_BATCH)
            with torch.inference_mode():
                by_action = self(boards[rows]).nan_to_num().cpu().numpy()
            values[rows] = by_action.take(actions(game), axis=1)
        return np.where(legal_cells(game, boards), values, np.nan)


class QFunction(QValues):
    """A QNetwork on a device."""

    def __init__(self, weights: QNetworkWeights, device: Device, dueling: bool = False) -> None:
        self._architecture, self._device = weights.architecture, device
        self.game = weights.architecture.game
        self._layers, initial = list(weights.architecture.layers()), dict(weights.parameters)
        if dueling:  # V starts at zero
            self._layers.append("head.value")
            for part in ("weight", "bias"):
                initial[f"head.value.{part}"] = np.zeros_like(initial[f"head.{part}"][:1])
        self.network = QNetwork(weights.architecture, dueling).to(device.device)
        load_parameters(self.network, initial)

    def __call__(self, boards: Boards) -> torch.Tensor:
        planes = self._device.padded_planes(self.game, boards)
        with self._device.autocast():
            q: torch.Tensor = self.network(planes, len(boards))
        return q

    def parameters(self) -> TorchTensors:
        """Return the parameters by name, in the order in which a checkpoint numbers them."""
        return ordered_parameters(self.network, self._layers)

    def snapshot(self) -> QNetworkWeights:
        """Copy the weights, with a dueling head folded into a plain one."""
        parameters = ordered_parameters(self.network, self._architecture.layers())
        if isinstance(self.network.head, DuelingHead):
            parameters["head.weight"], parameters["head.bias"] = self.network.head.folded()
        return QNetworkWeights(self._architecture, half_precision(parameters))
