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

type Units = Any
WIDTH = 16
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
INDEX = ir.IntType(32)
SATURATED = 9.94
"""Where the fraction in `centred_sigmoid` reaches its limit."""


class UnitsType(types.Type):  # type: ignore[misc]
    pass


class UnitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, units: UnitsType) -> None:
        super().__init__(manager, units, VECTOR)


register_model(UnitsType)(UnitsModel)
UNITS = UnitsType("units")


def _define(function: Callable[..., Any], emit: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(function)(lambda _context: lambda a, b: UNITS if a == b == UNITS else None)
    lower_builtin(function, UnitsType, UnitsType)(lambda _c, builder, _s, ab: emit(builder, *ab))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INDEX, WIDTH)(lanes))


@intrinsic
def each(_typing: Any, _number: Any) -> Any:
    """One number for every unit."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(VECTOR(None), args[0], INDEX(0))
        return _shuffle(builder, first, [0] * WIDTH)

    return UNITS(types.float32), emit


@intrinsic
def load_units(_typing: Any, array: Any, _start: Any) -> Any:
    """From a contiguous array of float32, beginning at a flat index."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        return builder.load(builder.bitcast(first, VECTOR.as_pointer()), align=4)

    return UNITS(array, types.int64), emit


@intrinsic
def total(_typing: Any, _units: Any) -> Any:
    """Adds by halves, so that every processor rounds alike."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = args[0]
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [n ^ half for n in range(WIDTH)]))
        return builder.extract_element(sums, INDEX(0))

    return types.float32(UNITS), emit


@intrinsic
def _clamped(_typing: Any, _units: Any, _low: Any, _high: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        units, low, high = args
        units = builder.select(builder.fcmp_ordered(">", units, low), units, low)
        return builder.select(builder.fcmp_ordered("<", units, high), units, high)

    return UNITS(UNITS, UNITS, UNITS), emit


@inline
def centred_sigmoid(x: Units) -> Units:
    """1 / (1 + exp(-x)) - 1/2 to within 0.0001, by Lambert's continued fraction for tanh."""
    x = _clamped(x, each(-SATURATED), each(SATURATED))
    square = x * x * each(0.25)
    above = ((square + each(378)) * square + each(17325)) * square + each(135135)
    below = ((each(28) * square + each(3150)) * square + each(62370)) * square + each(135135)
    return x * each(0.25) * above / below
