"""A deep Q-network in torch."""

from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from othello_arena.games.encoding import actions, legal_cells
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards
from othello_arena.learning.common.device import Device
from othello_arena.learning.dqn.model import QNetworkWeights

NORMALISED_SIZE = 0.2
MAX_BATCH = 512


class QNetwork:
    def __init__(
        self, game: Game, net: QNetworkWeights, device: Device, dueling: bool = False
    ) -> None:
        """A dueling network has one more output, the position's value, that is added to every Q."""
        self._game, self._device = game, device
        value = [np.zeros_like(output[:1]) for output in net.parameters[-2:]] if dueling else []
        self.parameters = [
            torch.tensor(parameter, dtype=torch.float32, device=device.device, requires_grad=True)
            for parameter in (*net.parameters, *value)
        ]
        self._dueling, self._normalised = dueling, net.normalised

    def legal_q(self, boards: Boards) -> NDArray[np.float32]:
        """Q by position and cell, and NaN where a move is not legal."""
        values = np.empty((len(boards), CELLS), np.float32)
        for first in range(0, len(boards), MAX_BATCH):
            rows = slice(first, first + MAX_BATCH)
            with torch.no_grad():
                by_action = self(boards[rows]).nan_to_num().cpu().numpy()
            values[rows] = by_action.take(actions(self._game), axis=1)
        return np.where(legal_cells(self._game, boards), values, np.nan)

    def copy_from(self, other: QNetwork) -> None:
        for own, theirs in zip(self.parameters, other.parameters, strict=True):
            own.detach().copy_(theirs.detach())

    def snapshot(self) -> QNetworkWeights:
        parameters = (p.detach().cpu().half().numpy() for p in chain(*self._layers()))
        return QNetworkWeights(tuple(parameters), self._normalised)

    def _layers(self) -> list[tuple[torch.Tensor, torch.Tensor]]:
        """Weights and biases. Both output layers are linear, so they add up to one."""
        layers = list(zip(self.parameters[::2], self.parameters[1::2], strict=True))
        if self._dueling:
            (weight, bias), (value_weight, value_bias) = layers[-2:]
            layers[-2:] = [(weight + value_weight, bias + value_bias)]
        return layers

    def __call__(self, boards: Boards) -> torch.Tensor:
        """Q by position and action, legal or not."""
        images = self._device.images(self._game, boards).float()
        *convolutions, hidden, output = self._layers()
        with self._device.precision():
            for weight, bias in convolutions:
                images = functional.conv2d(images, weight, bias, padding=1).relu_()
            units = functional.linear(images.flatten(1), *hidden)
        units = units[: len(boards)].float()
        if self._normalised:  # or else, while targets are near zero, every unit may die for good
            units = NORMALISED_SIZE * functional.layer_norm(units, units.shape[1:])
        return functional.linear(units.relu(), *output)
