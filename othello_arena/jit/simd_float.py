"""Sixteen of a network's units as one vector of floats, with `+`, `*` and `/`, inside kernels.

Numba does not vectorise loops this short, and a unit at a time is several times slower.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from othello_arena.jit.compiler import inline, intrinsic

type F32x16 = Any
WIDTH = 16
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
INDEX = ir.IntType(32)
SATURATED = 9.94
"""Where the fraction in `centred_sigmoid` reaches its limit."""


class F32x16Type(types.Type):  # type: ignore[misc]
    pass


class F32x16Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, units: F32x16Type) -> None:
        super().__init__(manager, units, VECTOR)


register_model(F32x16Type)(F32x16Model)
F32X16 = F32x16Type("units")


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
    """One number for every unit."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(VECTOR(None), args[0], INDEX(0))
        return _shuffle(builder, first, [0] * WIDTH)

    return F32X16(types.float32), emit


@intrinsic
def load_f32x16(_typing: Any, array: Any, _start: Any) -> Any:
    """From a contiguous array of float32, beginning at a flat index."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        return builder.load(builder.bitcast(first, VECTOR.as_pointer()), align=4)

    return F32X16(array, types.int64), emit


@intrinsic
def reduce_add(_typing: Any, _units: Any) -> Any:
    """Adds by halves, so that every processor rounds alike."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = args[0]
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [n ^ half for n in range(WIDTH)]))
        return builder.extract_element(sums, INDEX(0))

    return types.float32(F32X16), emit


@intrinsic
def _clamped(_typing: Any, _units: Any, _low: Any, _high: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        units, low, high = args
        units = builder.select(builder.fcmp_ordered(">", units, low), units, low)
        return builder.select(builder.fcmp_ordered("<", units, high), units, high)

    return F32X16(F32X16, F32X16, F32X16), emit


@inline
def centred_sigmoid(x: F32x16) -> F32x16:
    """1 / (1 + exp(-x)) - 1/2 to within 0.0001, by Lambert's continued fraction for tanh."""
    x = _clamped(x, broadcast(-SATURATED), broadcast(SATURATED))
    square = x * x * broadcast(0.25)
    above = ((square + broadcast(378)) * square + broadcast(17325)) * square + broadcast(135135)
    below = (
        (broadcast(28) * square + broadcast(3150)) * square + broadcast(62370)
    ) * square + broadcast(135135)
    return x * broadcast(0.25) * above / below
