"""SIMD vectors of sixteen float32, with `+`, `*` and `/`, inside kernels.

Numba does not vectorise loops this short, and scalar code is several times slower.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from othello_arena.jit.compiler import inline, intrinsic
from othello_arena.jit.memory import INDEX, vector_address

type F32x16 = Any
WIDTH = 16
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
SATURATED = 9.94
"""Where the fraction in `centred_sigmoid` reaches its limit."""


class F32x16Type(types.Type):  # type: ignore[misc]
    pass


class F32x16Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: F32x16Type) -> None:
        super().__init__(manager, vector, VECTOR)


register_model(F32x16Type)(F32x16Model)
F32X16 = F32x16Type("f32x16")


def _define(function: Callable[..., Any], emit: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(function)(lambda _context: lambda a, b: F32X16 if a == b == F32X16 else None)
    lower_builtin(function, F32x16Type, F32x16Type)(lambda _c, builder, _s, ab: emit(builder, *ab))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INDEX, WIDTH)(lanes))


@intrinsic
def broadcast(_typing: Any, _number: Any) -> Any:
    """Copy one number to every lane."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(VECTOR(None), args[0], INDEX(0))
        return _shuffle(builder, first, [0] * WIDTH)

    return F32X16(types.float32), emit


@intrinsic
def load_f32x16(_typing: Any, array: Any, _start: Any) -> Any:
    """Load from a contiguous array of float32, beginning at a flat index."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(vector_address(context, builder, array, args, VECTOR), align=4)

    return F32X16(array, types.int64), emit


@intrinsic
def reduce_add(_typing: Any, _vector: Any) -> Any:
    """Sum the lanes pairwise in a fixed order, so that every processor rounds alike."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = args[0]
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [n ^ half for n in range(WIDTH)]))
        return builder.extract_element(sums, INDEX(0))

    return types.float32(F32X16), emit


@intrinsic
def _clamp(_typing: Any, _vector: Any, _low: Any, _high: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector, low, high = args
        vector = builder.select(builder.fcmp_ordered(">", vector, low), vector, low)
        return builder.select(builder.fcmp_ordered("<", vector, high), vector, high)

    return F32X16(F32X16, F32X16, F32X16), emit


@inline
def centred_sigmoid(x: F32x16) -> F32x16:
    """1 / (1 + exp(-x)) - 1/2 to within 0.0001, by Lambert's continued fraction for tanh."""
    x = _clamp(x, broadcast(-SATURATED), broadcast(SATURATED))
    square = x * x * broadcast(0.25)
    numerator = ((square + broadcast(378)) * square + broadcast(17325)) * square + broadcast(135135)
    denominator = (
        (broadcast(28) * square + broadcast(3150)) * square + broadcast(62370)
    ) * square + broadcast(135135)
    return x * broadcast(0.25) * numerator / denominator
