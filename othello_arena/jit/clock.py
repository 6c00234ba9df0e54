"""The time, inside kernels."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from othello_arena.jit.bitboard import WORD
from othello_arena.jit.compiler import intrinsic


@intrinsic
def perf_counter_ns(_typing: Any) -> Any:
    """Read the clock of `time.perf_counter_ns`, by Python's C function that needs no GIL."""

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        result = cgutils.alloca_once(builder, WORD)
        signature = ir.FunctionType(ir.IntType(32), [result.type])
        read = cgutils.get_or_insert_function(builder.module, signature, "PyTime_PerfCounterRaw")
        builder.call(read, [result])
        return builder.load(result)

    return types.int64(), emit
