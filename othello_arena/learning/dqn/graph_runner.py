"""Plays a stored graph (graph.py), without the class that it was traced from."""

from typing import Any

import torch

from othello_arena.errors import UserError
from othello_arena.games.encoding import PLANES, action_count, encode
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.i18n import _
from othello_arena.learning.dqn.graph import Argument, GraphModel, Operation, Value
from othello_arena.learning.dqn.network import QValues

BATCH = 32
"""A graph has its batch size built in, so boards go through it this many at a time."""
MAX_ELEMENTS = 1 << 27
"""In all the values of one batch together: 512 MB."""


class GraphQFunction(QValues):
    def __init__(self, game: Game, model: GraphModel) -> None:
        """Raises UserError unless the graph gives a Q for each action, within the memory limit."""
        self.game, self._graph = game, model.graph
        self._weights = [torch.tensor(weight) for weight in model.weights]
        try:
            self._check_shapes()
        except Exception as error:  # torch has many ways to refuse arguments
            cause = str(error).partition("\n")[0]
            raise UserError(
                _("Its network cannot be run ({cause}).").format(cause=cause)
            ) from error

    def __call__(self, boards: Boards) -> torch.Tensor:
        planes = encode(self.game, boards, len(boards) + -len(boards) % BATCH)
        batches = torch.split(torch.from_numpy(planes).float().contiguous(), BATCH)
        results = [
            self._values(batch, self._weights)[self._graph.output.number] for batch in batches
        ]
        return torch.cat(results)[: len(boards)]

    def _check_shapes(self) -> None:
        """Run it on torch's meta device, where tensors have shapes and take no memory."""
        planes = torch.empty(BATCH, PLANES, self.game.rows, self.game.columns, device="meta")
        values = self._values(planes, [weight.to("meta") for weight in self._weights])
        results = [value if isinstance(value, list | tuple) else [value] for value in values]
        if sum(tensor.numel() for result in results for tensor in result) > MAX_ELEMENTS:
            raise ValueError("it needs too much memory")
        if values[self._graph.output.number].shape != (BATCH, action_count(self.game)):
            raise ValueError("it does not give one Q for each action")

    def _values(self, planes: torch.Tensor, weights: list[torch.Tensor]) -> list[Any]:
        values: list[Any] = [planes, *weights]
        for operation in self._graph.operations:
            values.append(_apply(operation, values))
        return values


def _apply(operation: Operation, values: list[Any]) -> Any:
    def resolve(argument: Argument) -> Any:
        if isinstance(argument, list):
            return list(map(resolve, argument))
        return values[argument.number] if isinstance(argument, Value) else argument

    args = list(map(resolve, operation.args))
    if operation.name == "getitem":
        return args[0][int(args[1])]
    # The same names have overloads for Python's lists and numbers, which no shape check limits.
    if not (isinstance(args[0], torch.Tensor) or operation.name in ("cat", "stack")):
        raise ValueError(f"{operation.name} needs a tensor")
    if "out" in operation.overload.lower():
        raise ValueError(f"{operation.name} may not overwrite a value")
    function = getattr(getattr(torch.ops.aten, operation.name), operation.overload)
    return function(*args, **{key: resolve(each) for key, each in operation.kwargs.items()})
