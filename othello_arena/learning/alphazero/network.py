"""AlphaZero's policy and value network as a torch module.

A change to a `forward` needs nothing else. A layer with parameters must also have its name and
shape in `Architecture.layers` (model.py), from which its weights are drawn, stored and checked.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from othello_arena.games.encoding import PLANES
from othello_arena.games.rules import Boards
from othello_arena.learning.alphazero.model import PolicyValueWeights
from othello_arena.learning.common.device import Device
from othello_arena.learning.common.torch_state import load_parameters

INFINITE_LOGIT = 1e4
"""A finite stand-in for infinity, which a softmax would turn into NaN."""


class Conv3x3(nn.Module):
    """A padded 3x3 convolution whose filters are the rows of a matrix, as Muon requires."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(outputs, 3 * 3 * inputs))
        self.bias = nn.Parameter(torch.zeros(outputs))
        self._channels_last = (outputs, 3, 3, inputs)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        filters = self.weight.view(self._channels_last).permute(0, 3, 1, 2)
        return functional.conv2d(x, filters, self.bias, padding=1)


class ResidualBlock(nn.Module):
    """relu(x + conv2(relu(conv1(x)))), without batch normalisation."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv1 = Conv3x3(channels, channels)
        self.conv2 = Conv3x3(channels, channels)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        residual: torch.Tensor = self.conv2(self.conv1(x).relu_())
        return residual.add_(x).relu_()


class PolicyValueNetwork(nn.Module):
    """A residual tower with two heads.

    `cell_head` is a 1x1 convolution that gives each cell a logit from its own features.
    `board_head` sees the whole board through `hidden`, adds to each logit, and gives the value.
    """

    def __init__(self, weights: PolicyValueWeights) -> None:
        super().__init__()
        game, blocks, channels, hidden = weights.architecture
        self.stem = Conv3x3(PLANES, channels)
        self.blocks = nn.Sequential(*(ResidualBlock(channels) for _block in range(blocks)))
        self.cell_head = nn.Linear(channels, 1)
        self.hidden = nn.Linear(len(game.cells) * channels, hidden)
        self.board_head = nn.Linear(hidden, len(game.cells) + 1)
        load_parameters(self, weights.parameters)

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Map planes (batch, PLANES, rows, columns) to logits (batch, cells) and values (batch).

        The logits include illegal moves. A value is from -1 to 1, for the side to move.
        """
        x = planes.to(self.stem.weight.dtype, memory_format=torch.channels_last)
        x = self.blocks(self.stem(x).relu_())
        x = x.permute(0, 2, 3, 1).flatten(1, 2)  # (batch, cells, channels)
        board = self.board_head(self.hidden(x.flatten(1)).relu_()).float()
        return self.cell_head(x).squeeze(2) + board[:, :-1], board[:, -1].tanh()


class NetworkEvaluator:
    """A frozen copy of the network, which evaluates the leaves of a tree search."""

    def __init__(self, weights: PolicyValueWeights, device: Device) -> None:
        self._game, self._device = weights.architecture.game, device
        dtype = torch.bfloat16 if device.use_bf16 else torch.float32
        self._network = PolicyValueNetwork(weights).to(device.device, dtype)
        self._network.eval().requires_grad_(False)

    def __call__(self, boards: Boards) -> NDArray[np.float32]:
        """Return shape (boards, cells + 1): the logits, and then the value."""
        with torch.inference_mode():
            logits, values = self._network(self._device.padded_planes(self._game, boards))
            outputs = torch.column_stack((logits, values))
            outputs.nan_to_num_(0, INFINITE_LOGIT, -INFINITE_LOGIT)
        return outputs.cpu().numpy()[: len(boards)]
