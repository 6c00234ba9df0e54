"""What every learned model provides."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import dispatched
from othello_arena.storage.model_file import Tensors

POINT = 256
"""Kernel scores are whole numbers, in 256ths of a point. In Othello a point is a disc."""

type Shape = tuple[int | None, ...]


class Model(Protocol):
    """A snapshot: nothing changes it after it is made."""

    def tensors(self) -> Tensors: ...


@dispatched
def evaluate(model: Model, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """How good the position is for `me`, who has a move. Kernel models are NamedTuples."""
    raise NotImplementedError


def validate_tensor(
    tensors: Tensors, name: str, dtype: type[np.generic], shape: Shape
) -> NDArray[Any]:
    """A stored tensor that is safe to give to a kernel. `None` in a shape allows any length.

    Raises ValueError otherwise, because kernels do not check their indices.
    """
    if name not in tensors:
        raise ValueError(f"{name} is missing")
    tensor = tensors[name]
    fits = tensor.ndim == len(shape) and all(
        wanted in (None, length) for wanted, length in zip(shape, tensor.shape, strict=True)
    )
    if tensor.dtype != dtype or not fits:
        raise ValueError(f"{name} has the wrong shape or type: {tensor.dtype}{list(tensor.shape)}")
    if not is_finite(tensor):
        raise ValueError(f"{name} holds NaN or infinity")
    return np.require(tensor, requirements=["C", "A", "W"])


def is_finite(tensor: NDArray[Any]) -> bool:
    return tensor.dtype.kind != "f" or bool(np.isfinite(tensor).all())
