"""Words' bits as a vector of bytes."""

from typing import Any

from llvmlite import ir
from numba import types

from othello_arena.jit.compiler import intrinsic
from othello_arena.jit.memory import INDEX
from othello_arena.jit.vector import VectorType


@intrinsic
def unpack_bits(_typing: Any, words: Any) -> Any:
    """Expand a tuple of n words to 64 * n lanes of 0 or 1. Lane n * i + k is bit i of word k.

    Each lane takes its bit's byte by a shuffle, and tests it. LLVM's own cast is slower on AVX2.
    """
    vector = VectorType(types.int8, 64 * len(words))
    places = [divmod(lane, len(words)) for lane in range(vector.count)]

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        packed = ir.VectorType(ir.IntType(64), len(words))(None)
        for k in range(len(words)):
            packed = builder.insert_element(packed, builder.extract_value(args[0], k), INDEX(k))
        packed = builder.bitcast(packed, ir.VectorType(ir.IntType(8), 8 * len(words)))
        sources = ir.VectorType(INDEX, vector.count)([8 * k + i // 8 for i, k in places])
        bits = vector.llvm()([1 << i % 8 for i, _k in places])
        tested = builder.and_(builder.shuffle_vector(packed, packed, sources), bits)
        return builder.zext(builder.icmp_unsigned("==", tested, bits), vector.llvm())

    return vector(words), emit
