"""Bitboards: sets of cells as 64-bit words, with bit n for cell n.

Numba turns a `uint64` mixed with a signed integer into a signed one or a float, so every constant
that meets a bitboard goes through `u64`.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types

from othello_arena.jit.compiler import inline, intrinsic

type Bitboard = int
"""A `uint64` inside kernels."""
type U64 = int
"""A `uint64` that is not a set of cells, such as a hash key."""

u64 = cast(Callable[[Any], Bitboard], np.uint64)
i64 = cast(Callable[[Any], int], np.int64)

EMPTY = u64(0)
ONE = u64(1)
FULL = u64(2**64 - 1)
WORD = ir.IntType(64)
FALSE = ir.IntType(1)(0)


def _word_operation(result: Any, emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def definition(_typing: Any, _word: Any) -> Any:
        return result(types.uint64), lambda _context, builder, _sig, args: emit(builder, args[0])

    return intrinsic(definition)


popcount = _word_operation(types.int64, lambda builder, word: builder.ctpop(word))
lsb = _word_operation(types.int64, lambda builder, word: builder.cttz(word, FALSE))
bit = _word_operation(types.uint64, lambda builder, cell: builder.shl(WORD(1), cell))
clear_lsb = _word_operation(
    types.uint64, lambda builder, word: builder.and_(word, builder.sub(word, WORD(1)))
)
reverse_bytes = _word_operation(types.uint64, lambda builder, word: builder.bswap(word))
reverse_bits = _word_operation(types.uint64, lambda builder, word: builder.bitreverse(word))


@inline
def nth_cell(cells: Bitboard, n: int) -> int:
    """Select the set bit that has `n` others below it, by branchless binary search."""
    cell = 0
    for shift in range(6):
        probe = cell + (32 >> shift)
        cell = probe if popcount(cells & (bit(probe) - ONE)) <= n else cell
    return cell


@inline
def hash_pair(first: U64, second: U64) -> U64:
    """Hash two words by xorshift-multiply rounds, so that every output bit depends on both."""
    mixed = (first ^ (first >> 32)) * u64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> 29) ^ second) * u64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> 32)) * u64(0x94D049BB133111EB)
    return mixed ^ (mixed >> 29)


def cells_of(cells: int) -> Iterator[int]:
    """Yield the set bits from the lowest, for Python code."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def _select(_typing: Any, _condition: Any, value: Any, _otherwise: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    word = types.unliteral(value)
    return word(types.boolean, word, word), emit


select: Callable[[bool, int, int], int] = intrinsic(_select)
"""`value if condition else otherwise` with no branch, for a condition that is hard to predict.

LLVM turns a plain conditional into a branch whenever that would skip some work.
"""
