"""The Connect solver's transposition table. An entry is one word, so threads need no locks.

    bits 63-52   work: the nodes that the proof took, divided by 4 and capped
    bits 51-46   INFINITY - upper bound
    bits 45-40   INFINITY + lower bound
    bits 39-0    the low bits of the key

A bucket has two entries: the one with the most work, and one always replaced. The hash is a
bijection of keys, and the bucket's number determines the key's other bits, so positions never
collide.
"""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import ConnectRules
from othello_arena.games.rules import transform
from othello_arena.jit.bitboard import ONE, U64, Bitboard, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch

type BoundTable = NDArray[np.uint64]

INFINITY = 31
"""Beyond any score."""
KEY_BITS, CHECK_BITS = 55, 40
CHECK_MASK = u64((1 << CHECK_BITS) - 1)
HASH_MULTIPLIER = u64((0x9E3779B97F4A7C15 >> 64 - KEY_BITS | 1) << 64 - KEY_BITS)
"""Odd within the key's bits, so that multiplying by it is a bijection."""
LOWER_SHIFT, UPPER_SHIFT, WORK_SHIFT = CHECK_BITS, CHECK_BITS + 6, CHECK_BITS + 12
MAX_WORK = (1 << 64 - WORK_SHIFT) - 1
MIN_ENTRIES = 2 << KEY_BITS - CHECK_BITS


def new_bound_table(entries: int) -> BoundTable:
    """Allocate `entries`, a power of two, of 8 bytes each."""
    return np.zeros(max(entries, MIN_ENTRIES), np.uint64)


@inline
def key_of(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> U64:
    """Return `me` with a 1 on top of each column, or the same for the mirror image if less."""
    key = ((me | opp) + rules.bottom) | me
    return min(key, transform(rules, key, 1))


@inline
def bucket_of(table: BoundTable, key: U64) -> U64:
    return ((key * HASH_MULTIPLIER >> 32) * u64(len(table)) >> 32) & ~ONE


@inline
def prefetch_entry(table: BoundTable, key: U64) -> None:
    prefetch(table, bucket_of(table, key))


@inline
def probe(table: BoundTable, key: U64) -> tuple[int, int]:
    """Return the lower and upper bounds for the side to move, which are infinite on a miss."""
    slot = bucket_of(table, key)
    front, back = table[slot], table[slot + ONE]
    word = 0 if (back ^ key) & CHECK_MASK else i64(back)
    word = word if (front ^ key) & CHECK_MASK else i64(front)
    return (word >> LOWER_SHIFT & 63) - INFINITY, INFINITY - (word >> UPPER_SHIFT & 63)


@inline
def store(table: BoundTable, key: U64, lower: int, upper: int, nodes: int) -> None:
    """Record bounds whose proof took so many nodes."""
    work = u64(min(nodes >> 2, MAX_WORK))
    word = u64(lower + INFINITY << LOWER_SHIFT | INFINITY - upper << UPPER_SHIFT) | key & CHECK_MASK
    slot = bucket_of(table, key)
    front = table[slot]
    if not (front ^ key) & CHECK_MASK:
        work = max(work, front >> WORK_SHIFT)
    elif work < front >> WORK_SHIFT:
        slot += ONE
    else:
        table[slot + ONE] = front
    table[slot] = word | work << WORK_SHIFT
