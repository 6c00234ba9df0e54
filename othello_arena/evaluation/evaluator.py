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
    """How a deep search's score differs from a shallow search's, in points.

    With depths d and s, and e empty cells, before the end of the game:

        scale = 1 + lateness * clip(36 - e, 0, 20) - earliness * clip(e - 36, 0, 16)
        sigma = scale * (base + per_ply * (d - s) + shallow / (s + 1.5))
        mean  = scale * (odd_ply * (d mod 2) - bias(s))

    and where the deep search goes to the end:

        sigma = endgame_base - endgame_per_ply * min(s, 10)
        mean  = endgame_mean - scale * bias(s)

    bias(s) is `static_bias` if s = 0, and else odd_ply * (s mod 2).

    `scripts/fit_probcut.py` fits them. The defaults were set by eye for the 8x8 pattern model.
    """

    base: float = 1.45
    per_ply: float = 0.15
    shallow: float = 2.2
    lateness: float = 0.027
    endgame_base: float = 7.2
    endgame_per_ply: float = 0.4
    earliness: float = 0.0
    odd_ply: float = 0.0
    static_bias: float = 0.0
    endgame_mean: float = 0.0

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> ProbCutParams:
        """Read the tensor `probcut`. A file without one has the defaults."""
        if "probcut" not in tensors:
            return cls()
        values = validate_tensor(tensors, "probcut", np.float64, (len(cls._fields),))
        if values[: cls._fields.index("odd_ply")].min() < 0 or abs(values).max() > MAX_DEVIATION:
            raise ValueError("probcut has a value outside its range")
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
