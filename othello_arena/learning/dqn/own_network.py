"""A user's `nn.Module` as the Q-network. It trains as it is, and is saved as a graph (graph.py)."""

import copy
from typing import Any

import numpy as np
import torch
from torch import nn

from othello_arena.arena.start_lines import random_positions
from othello_arena.errors import UserError
from othello_arena.games.encoding import action_count, encode
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.learning.common.torch_state import TorchTensors
from othello_arena.learning.dqn.graph import (
    OPERATIONS,
    Argument,
    Graph,
    GraphModel,
    Operation,
    Value,
)
from othello_arena.learning.dqn.graph_runner import BATCH, GraphQFunction
from othello_arena.learning.dqn.network import QValues

CASTS = ("to", "type_as", "lift_fresh_copy")
"""Everything is float32 already, so these are stored as `alias`."""


class OwnNetwork:
    """A checked and traced copy of the user's module. Raises UserError if it will not do."""

    def __init__(self, game: Game, module: object) -> None:
        if not isinstance(module, nn.Module):
            raise UserError(f"network= takes an instance of torch.nn.Module, not {module!r}.")
        self.game, self.module = game, copy.deepcopy(module).cpu().eval()
        boards = random_positions(game, BATCH, len(game.cells) // 4, np.random.default_rng(0))
        planes = _planes(game, boards)
        expected = self._first_output(planes)
        try:
            self._program = torch.export.export(self.module, (planes,))
        except Exception as error:  # tracing fails in many ways
            cause = str(error).partition("\n")[0]
            raise UserError(
                "The network cannot be saved, since it could not be traced. It must apply the "
                f"same operations to every board ({cause})."
            ) from error
        self.graph = _graph_of(self._program)
        stored = GraphQFunction(game, self.model_of(self.module))(boards)
        if not torch.allclose(stored, expected, rtol=1e-3, atol=1e-4):
            raise UserError("The network cannot be saved: its traced copy gives other values.")

    def model_of(self, module: nn.Module) -> GraphModel:
        """Copy the weights of a module like this one."""
        tensors: dict[Any, Any] = dict(self._program.constants)
        tensors.update(module.named_parameters(remove_duplicate=False))
        tensors.update(module.named_buffers(remove_duplicate=False))
        *specs, _planes = self._program.graph_signature.input_specs
        weights = [tensors[spec.target].detach().cpu().float().numpy().copy() for spec in specs]
        return GraphModel(self.graph, weights)

    def _first_output(self, planes: torch.Tensor) -> torch.Tensor:
        """Run it once, which also gives any lazy layers their sizes."""
        actions = action_count(self.game)
        contract = (
            f"In {self.game.id} the network must map planes of shape (batch, "
            f"{str(tuple(planes.shape[1:]))[1:]} to Q values of shape (batch, {actions})"
        )
        try:
            with torch.no_grad():
                output = self.module(planes)
        except Exception as error:  # the user's code
            raise UserError(f"{contract}, but it failed: {error}") from error
        if not isinstance(output, torch.Tensor) or output.shape != (BATCH, actions):
            given = (
                tuple(output.shape) if isinstance(output, torch.Tensor) else type(output).__name__
            )
            raise UserError(f"{contract}, but for a batch of {BATCH} it gave {given}.")
        if not any(parameter.requires_grad for parameter in self.module.parameters()):
            raise UserError("The network has no parameters to train.")
        return output


class OwnQFunction(QValues):
    def __init__(self, own: OwnNetwork, device: torch.device) -> None:
        self.game, self._own, self._device = own.game, own, device
        self.network = copy.deepcopy(own.module).to(device)

    def __call__(self, boards: Boards) -> torch.Tensor:
        self.network.train(torch.is_grad_enabled())  # for dropout and batch normalisation
        q: torch.Tensor = self.network(_planes(self.game, boards).to(self._device))
        return q

    def parameters(self) -> TorchTensors:
        return dict(self.network.named_parameters())

    def snapshot(self) -> GraphModel:
        return self._own.model_of(self.network)


def _planes(game: Game, boards: Boards) -> torch.Tensor:
    return torch.from_numpy(encode(game, boards)).float().contiguous()


def _graph_of(program: torch.export.ExportedProgram) -> Graph:
    *weights, planes = program.graph.find_nodes(op="placeholder")
    calls = [
        node
        for node in program.graph.nodes
        if node.op == "call_function" and not node.target.__name__.startswith("_assert")
    ]
    values = {node: Value(number) for number, node in enumerate([planes, *weights, *calls])}

    def stored(argument: Any) -> Any:
        if isinstance(argument, list | tuple):
            return list(map(stored, argument))
        if isinstance(argument, torch.fx.Node):
            return values[argument]
        # What remains is a dtype or a memory format, and None asks for the default.
        return argument if isinstance(argument, int | float | str) else None

    operations = []
    for node in calls:
        name, _dot, overload = node.target.__name__.partition(".")
        name = name.removesuffix("_")  # in place
        args: list[Argument] = stored(node.args)
        kwargs = {key: stored(each) for key, each in node.kwargs.items()}
        if name in CASTS:
            name, overload, args, kwargs = "alias", "", args[:1], {}
        if name not in OPERATIONS:
            raise UserError(
                f"The network uses {name!r}, which a model file cannot hold. "
                f"It can hold {', '.join(sorted(OPERATIONS))}."
            )
        operations.append(Operation(name, overload or "default", args, kwargs))
    ((output,),) = program.graph.output_node().args
    return Graph(operations, values[output])
