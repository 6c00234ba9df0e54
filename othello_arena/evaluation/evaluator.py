"""The protocols of models and evaluators, and the check of their stored tensors."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import dispatched
from othello_arena.storage.model_file import Tensors

POINT = 256
"""Evaluations are integers, in 256ths of a point. In Othello a point is a disc."""
MAX_DEVIATION = 64

type Shape = tuple[int | None, ...]


class Model(Protocol):
    """Learned weights, which nothing changes once they are made."""

    def tensors(self) -> Tensors: ...


class ProbCutParams(NamedTuple):
    """The standard deviation, in points, of a deep search's score around a shallow search's.

    With depths d and s, and e empty cells, it is

        before the end:  (1 + lateness * clip(36 - e, 0, 20))
                         * (base + per_ply * (d - s) + shallow / (s + 1.5))
        to the end:      endgame_base - endgame_per_ply * min(s, 10)

    The defaults were fitted by eye to the bundled 8x8 pattern model.
    """

    base: float = 1.45
    per_ply: float = 0.15
    shallow: float = 2.2
    lateness: float = 0.027
    endgame_base: float = 7.2
    endgame_per_ply: float = 0.4

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> ProbCutParams:
        """Read the tensor `probcut`. A file without one has the defaults."""
        if "probcut" not in tensors:
            return cls()
        values = validate_tensor(tensors, "probcut", np.float64, (len(cls._fields),))
        if values.min() < 0 or values.max() > MAX_DEVIATION:
            raise ValueError(f"probcut has a value outside 0 to {MAX_DEVIATION}")
        return cls(*values.tolist())

    def tensors(self) -> Tensors:
        return {} if self == ProbCutParams() else {"probcut": np.array(self, np.float64)}


class Evaluator(Model, Protocol):
    """A model that implements `evaluate`, with the ProbCut parameters that fit its weights."""

    @property
    def probcut(self) -> ProbCutParams | None:
        """None where ProbCut does not apply: it needs scores that predict a disc difference."""


def probcut_of(model: Model) -> ProbCutParams | None:
    """A model that declares no ProbCut parameters is searched at full width."""
    return getattr(model, "probcut", None)


@dispatched
def evaluate(model: Model, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Evaluate for `me`, who has a legal move, in units of 1 / POINT. `model` is a NamedTuple."""
    raise NotImplementedError


def validate_tensor(
    tensors: Tensors, name: str, dtype: type[np.generic], shape: Shape
) -> NDArray[Any]:
    """Return a stored tensor that is safe for a kernel. `None` in a shape allows any length.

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
