"""SIMD vectors of unsigned integers, with the usual operators, inside kernels.

They lower to LLVM's portable vector types, so LLVM picks AVX-512, AVX2 or NEON by itself.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from othello_arena.jit.baseline import host
from othello_arena.jit.bitboard import FALSE
from othello_arena.jit.compiler import intrinsic
from othello_arena.jit.memory import INDEX, vector_address

type Lanes = Any

HAS_VECTOR_LEADING_ZEROS = "+avx512cd" in host()[2]
"""Whether `leading_zeros` is one instruction. With AVX2 or NEON it takes about twenty."""


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int, count: int) -> None:
        self.width, self.count = width, count
        super().__init__(f"u{width}x{count}")

    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.width), self.count)


class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.llvm())


register_model(LanesType)(LanesModel)
FOUR_WORDS = LanesType(64, 4)


def _define_operator(instruction: str, *operators: Callable[..., Any]) -> None:
    def result(left: Any, right: Any) -> Any:
        return left if isinstance(left, LanesType) and left == right else None

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*args)

    for function in operators:
        type_callable(function)(lambda _context: result)
        lower_builtin(function, LanesType, LanesType)(emit)


_define_operator("and_", operator.and_, operator.iand)
_define_operator("or_", operator.or_, operator.ior)
_define_operator("xor", operator.xor)
_define_operator("add", operator.add, operator.iadd)
_define_operator("sub", operator.sub)
_define_operator("shl", operator.lshift)
_define_operator("lshr", operator.rshift)


def _call_llvm(builder: Any, name: str, lanes: LanesType, result: Any, args: list[Any]) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in args])
    name = f"llvm.{name}.v{lanes.count}i{lanes.width}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _vector_of(builder: Any, words: list[Any]) -> Any:
    vector = FOUR_WORDS.llvm()(None)
    for lane, word in enumerate(words):
        vector = builder.insert_element(vector, word, INDEX(lane))
    return vector


@intrinsic
def vec4(_typing: Any, _a: Any, _b: Any, _c: Any, _d: Any) -> Any:
    """Build a vector from four words."""
    signature = FOUR_WORDS(*[types.uint64] * 4)
    return signature, lambda _context, builder, _sig, args: _vector_of(builder, args)


@intrinsic
def broadcast(_typing: Any, _word: Any) -> Any:
    """Copy one word to all four lanes."""
    signature = FOUR_WORDS(types.uint64)
    return signature, lambda _context, builder, _sig, args: _vector_of(builder, [args[0]] * 4)


@intrinsic
def reduce_or(_typing: Any, lanes: Any) -> Any:
    """OR all the lanes into one word."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _call_llvm(builder, "vector.reduce.or", lanes, ir.IntType(64), [args[0]])

    return types.uint64(lanes), emit


@intrinsic
def leading_zeros(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _call_llvm(builder, "ctlz", lanes, lanes.llvm(), [args[0], FALSE])

    return lanes(lanes), emit


@intrinsic
def where(_typing: Any, condition: Any, lanes: Any) -> Any:
    """Keep `lanes` where `condition` is not zero, and zero the rest."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero = lanes.llvm()(None)
        return builder.select(builder.icmp_unsigned("!=", args[0], zero), args[1], zero)

    return lanes(condition, lanes), emit


@intrinsic
def where_greater(_typing: Any, left: Any, right: Any, lanes: Any) -> Any:
    """Keep `lanes` where `left > right` as signed numbers, and zero the rest."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        greater = builder.icmp_signed(">", args[0], args[1])
        return builder.select(greater, args[2], lanes.llvm()(None))

    return lanes(left, right, lanes), emit


@intrinsic
def bit_lanes(_typing: Any, _word: Any, _value: Any) -> Any:
    """Expand a word to 64 lanes of 32 bits: `value` where its bit is set, and zero elsewhere."""
    lanes = LanesType(32, 64)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), lanes.count))
        zero = lanes.llvm()(None)
        first = builder.insert_element(zero, args[1], INDEX(0))
        return builder.select(bits, builder.shuffle_vector(first, zero, zero), zero)

    return lanes(types.uint64, types.uint32), emit


@intrinsic
def load(_typing: Any, array: Any, _start: Any, count: Any) -> Any:
    """Load a constant `count` of items from a contiguous array, beginning at a flat index."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    lanes = LanesType(array.dtype.bitwidth, count.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(vector_address(context, builder, array, args, lanes.llvm()), align=1)

    return lanes(array, types.int64, count), emit


@intrinsic
def widen(_typing: Any, lanes: Any) -> Any:
    """Zero-extend each lane to twice its width."""
    wide = LanesType(2 * lanes.width, lanes.count)
    return wide(lanes), lambda _context, builder, _sig, args: builder.zext(args[0], wide.llvm())


@intrinsic
def items(_typing: Any, lanes: Any) -> Any:
    """Spill the lanes to the stack, so that they can be indexed. Do not return the result."""
    item = types.Integer.from_bitwidth(lanes.width, signed=False)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        slot = cgutils.alloca_once(builder, lanes.llvm())
        builder.store(args[0], slot)
        return builder.bitcast(slot, ir.IntType(lanes.width).as_pointer())

    return types.CPointer(item)(lanes), emit
