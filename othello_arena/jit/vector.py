"""Vectors of any length and number type inside kernels, for a network's layers.

They lower to LLVM's portable vector types, which LLVM splits over the processor's registers.
`+`, `-`, `*` and `>>` work lane by lane, with a vector of the same type or a number on the right.
Integers wrap around, and floats are never fused or reordered, so every processor gives the same
result. Lengths and lane numbers must be constants.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from othello_arena.jit.compiler import intrinsic
from othello_arena.jit.memory import INDEX, vector_address

type Vector = Any


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        self.is_float = isinstance(dtype, types.Float)
        super().__init__(f"{dtype}x{count}")

    def llvm(self) -> Any:
        item = ir.FloatType() if self.is_float else ir.IntType(self.dtype.bitwidth)
        return ir.VectorType(item, self.count)


class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm())


register_model(VectorType)(VectorModel)


def _shuffle(builder: Any, first: Any, lanes: Iterable[int], second: Any = None) -> Any:
    mask = list(lanes)
    return builder.shuffle_vector(first, second or first, ir.VectorType(INDEX, len(mask))(mask))


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Return the arguments as vectors like the first. A number is repeated in every lane."""
    vector, operands = signature.args[0], []
    for kind, value in zip(signature.args, args, strict=True):
        if kind != vector:
            number = context.cast(builder, value, kind, vector.dtype)
            first = builder.insert_element(vector.llvm()(None), number, INDEX(0))
            value = _shuffle(builder, first, [0] * vector.count)
        operands.append(value)
    return operands


def _call(builder: Any, name: str, vector: VectorType, args: Any) -> Any:
    """Call one of LLVM's functions whose arguments and result all have this type."""
    signature = ir.FunctionType(vector.llvm(), [vector.llvm()] * len(args))
    name = f"llvm.{name}.v{vector.count}{vector.llvm().element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _less(builder: Any, vector: VectorType, left: Any, right: Any) -> Any:
    if vector.is_float:
        return builder.fcmp_ordered("<", left, right)
    compare = builder.icmp_signed if vector.dtype.signed else builder.icmp_unsigned
    return compare("<", left, right)


def _define(instruction: Callable[[VectorType], str], *operators: Callable[..., Any]) -> None:
    def result(left: Any, right: Any) -> Any:
        fits = isinstance(left, VectorType) and (right == left or isinstance(right, types.Number))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = _operands(context, builder, signature, args)
        return getattr(builder, instruction(signature.return_type))(*operands)

    for function in operators:
        type_callable(function)(lambda _context: result)
        lower_builtin(function, VectorType, VectorType)(emit)
        lower_builtin(function, VectorType, types.Number)(emit)


_define(lambda vector: "fadd" if vector.is_float else "add", operator.add, operator.iadd)
_define(lambda vector: "fsub" if vector.is_float else "sub", operator.sub)
_define(lambda vector: "fmul" if vector.is_float else "mul", operator.mul)
_define(lambda vector: "ashr" if vector.dtype.signed else "lshr", operator.rshift)


def _address(context: Any, builder: Any, memory: Any, args: Any, vector: VectorType) -> Any:
    if isinstance(memory, types.Array):
        return vector_address(context, builder, memory, args, vector.llvm())
    return builder.bitcast(builder.gep(args[0], [args[1]]), vector.llvm().as_pointer())


@intrinsic
def load(_typing: Any, memory: Any, _start: Any, count: Any) -> Any:
    """Read `count` items from a flat index of a contiguous array or a stack buffer."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    vector = VectorType(memory.dtype, count.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, memory, args, vector), align=1)

    return vector(memory, types.int64, count), emit


@intrinsic
def store(_typing: Any, memory: Any, _start: Any, vector: Any) -> Any:
    """Write the lanes from a flat index of a contiguous array or a stack buffer of their type."""
    if memory.dtype != vector.dtype:
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, memory, args, vector), align=1)
        return context.get_dummy_value()

    return types.void(memory, types.int64, vector), emit


@intrinsic
def convert(_typing: Any, vector: Any, number_type: Any) -> Any:
    """Convert to an integer type, or to the vector's own. Floats must fit, and round to even."""
    target = VectorType(number_type.instance_type, vector.count)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if target == vector:
            return args[0]
        if vector.is_float:
            return builder.fptosi(_call(builder, "rint", vector, args[:1]), target.llvm())
        extend = builder.sext if vector.dtype.signed else builder.zext
        narrower = target.dtype.bitwidth < vector.dtype.bitwidth
        return (builder.trunc if narrower else extend)(args[0], target.llvm())

    return target(vector, number_type), emit


@intrinsic
def clip(_typing: Any, vector: Any, low: Any, high: Any) -> Any:
    """Limit each lane to the range from `low` to `high`. NaN becomes `low`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, floor, ceiling = _operands(context, builder, signature, args)
        lanes = builder.select(_less(builder, vector, floor, lanes), lanes, floor)
        return builder.select(_less(builder, vector, lanes, ceiling), lanes, ceiling)

    return vector(vector, low, high), emit


@intrinsic
def where_between(_typing: Any, vector: Any, key: Any, low: Any, high: Any) -> Any:
    """Keep the lanes where `low < key < high`, and zero the others: the gradient of `clip`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, keys, floor, ceiling = _operands(context, builder, signature, args)
        above, below = _less(builder, vector, floor, keys), _less(builder, vector, keys, ceiling)
        return builder.select(builder.and_(above, below), lanes, vector.llvm()(None))

    return vector(vector, key, low, high), emit


@intrinsic
def window(_typing: Any, vector: Any, start: Any, count: Any) -> Any:
    """Take `count` lanes from `start` on, wrapping around: a slice, a rotation or a repetition."""
    if not isinstance(start, types.IntegerLiteral) or not isinstance(count, types.IntegerLiteral):
        return None
    lanes = [(start.literal_value + lane) % vector.count for lane in range(count.literal_value)]
    signature = VectorType(vector.dtype, len(lanes))(vector, start, count)
    return signature, lambda _context, builder, _sig, args: _shuffle(builder, args[0], lanes)


@intrinsic
def concatenate(_typing: Any, first: Any, _second: Any) -> Any:
    """Join two vectors of the same type and length."""
    both = VectorType(first.dtype, 2 * first.count)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _shuffle(builder, args[0], range(both.count), args[1])

    return both(first, first), emit


@intrinsic
def dot_pairs(_typing: Any, left: Any, _right: Any) -> Any:
    """Multiply two int16 vectors into int32, and add each two neighbouring products.

    LLVM makes this one instruction a register on x86: pmaddwd.
    """
    products, sums = (VectorType(types.int32, left.count // share) for share in (1, 2))

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        wide = builder.mul(*(builder.sext(factor, products.llvm()) for factor in args))
        return builder.add(*(_shuffle(builder, wide, range(odd, left.count, 2)) for odd in (0, 1)))

    return sums(left, left), emit


@intrinsic
def total(_typing: Any, vector: Any) -> Any:
    """Add the lanes, by halves. Their number is a power of two."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums, add = args[0], builder.fadd if vector.is_float else builder.add
        while half := sums.type.count // 2:
            sums = add(
                *(_shuffle(builder, sums, range(start, start + half)) for start in (0, half))
            )
        return builder.extract_element(sums, INDEX(0))

    return vector.dtype(vector), emit
