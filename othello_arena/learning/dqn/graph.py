"""A user's own Q-network, stored as data: its weights, and the tensor operations that it applies.

A file can name only the operations listed here, so opening one runs nobody's code.
"""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors

GRAPH = "graph"
MAX_OPERATIONS = 2000
_NAMES = """
    conv1d conv2d linear matmul mm bmm addmm scaled_dot_product_attention
    batch_norm layer_norm group_norm rms_norm dropout feature_dropout
    relu relu6 leaky_relu prelu elu selu celu gelu silu mish hardtanh hardswish hardsigmoid
    sigmoid tanh softplus softmax log_softmax
    max_pool2d avg_pool2d adaptive_avg_pool2d adaptive_max_pool2d pad
    add sub rsub mul div neg abs pow square sqrt rsqrt exp log clamp maximum minimum
    sum mean max min amax amin eq ne gt ge lt le where masked_fill
    view reshape flatten unflatten squeeze unsqueeze permute transpose t flip rot90
    expand expand_as repeat select slice chunk split split_with_sizes unbind cat stack getitem
    contiguous clone alias detach narrow zeros_like ones_like
"""
OPERATIONS = frozenset(_NAMES.split())
"""Names in `torch.ops.aten`, and `getitem` for an operation with several results."""


class Value(msgspec.Struct, frozen=True):
    """Values are numbered: the input planes, then the weights, then each operation's result."""

    number: Annotated[int, msgspec.Meta(ge=0)]


type Scalar = Value | bool | int | float | str | None
type Argument = Scalar | list[Scalar]


class Operation(msgspec.Struct, frozen=True):
    name: str
    overload: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z]\w*$")]
    args: list[Argument]
    kwargs: dict[str, Argument]

    def __post_init__(self) -> None:
        if self.name not in OPERATIONS:
            raise ValueError(f"the operation {self.name!r} is not allowed")


class Graph(msgspec.Struct, frozen=True):
    operations: Annotated[list[Operation], msgspec.Meta(max_length=MAX_OPERATIONS)]
    output: Value

    def tensors(self) -> Tensors:
        return {GRAPH: np.frombuffer(msgspec.msgpack.encode(self), np.uint8)}


class GraphModel(NamedTuple):
    graph: Graph
    weights: list[np.ndarray]

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> GraphModel:
        packed = validate_tensor(tensors, GRAPH, np.uint8, (None,)).tobytes()
        weights = []
        for name in (f"weights/{number}" for number in range(len(tensors) - 1)):
            weights.append(
                validate_tensor(tensors, name, np.float32, np.shape(tensors.get(name, ())))
            )
        return cls(msgspec.msgpack.decode(packed, type=Graph), weights)

    def tensors(self) -> Tensors:
        return self.graph.tensors() | {f"weights/{n}": w for n, w in enumerate(self.weights)}
