"""Proved bounds on Connect scores, one word a position, so threads share it without locks.

A word holds the work that the proof took, two bounds and the low bits of the key. The bucket's
number settles the other bits, so no two positions are ever confused.
"""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import ConnectRules
from othello_arena.games.rules import transform
from othello_arena.jit.bitboard import ONE, Bitboard, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch

type BoundTable = NDArray[np.uint64]

LIMIT = 31
"""Beyond any score."""
KEY_BITS, CHECK_BITS = 55, 40
CHECK = u64((1 << CHECK_BITS) - 1)
SCRAMBLE = u64((0x9E3779B97F4A7C15 >> 64 - KEY_BITS | 1) << 64 - KEY_BITS)
"""Odd within the key's bits, so that multiplying by it loses nothing."""
LOWER_AT, UPPER_AT, WORK_AT = CHECK_BITS, CHECK_BITS + 6, CHECK_BITS + 12
MAX_WORK = (1 << 64 - WORK_AT) - 1
MIN_ENTRIES = 2 << KEY_BITS - CHECK_BITS


def new_bound_table(entries: int) -> BoundTable:
    """`entries` is a power of two. Each takes 8 bytes."""
    return np.zeros(max(entries, MIN_ENTRIES), np.uint64)


@inline
def key_of(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> Bitboard:
    """`me` with a mark on top of each column. Mirror images share it."""
    key = ((me | opp) + rules.bottom) | me
    return min(key, transform(rules, key, 1))


@inline
def bucket_of(table: BoundTable, key: Bitboard) -> Bitboard:
    return ((key * SCRAMBLE >> 32) * u64(len(table)) >> 32) & ~ONE


@inline
def prefetch_entry(table: BoundTable, key: Bitboard) -> None:
    prefetch(table, bucket_of(table, key))


@inline
def probe(table: BoundTable, key: Bitboard) -> tuple[int, int]:
    """The least and the most that the side to move can score."""
    slot = bucket_of(table, key)
    front, back = table[slot], table[slot + ONE]
    word = 0 if (back ^ key) & CHECK else i64(back)
    word = word if (front ^ key) & CHECK else i64(front)
    return (word >> LOWER_AT & 63) - LIMIT, LIMIT - (word >> UPPER_AT & 63)


@inline
def store(table: BoundTable, key: Bitboard, lower: int, upper: int, nodes: int) -> None:
    """A bucket keeps its costliest entry in front, and the newest of the others behind."""
    work = u64(min(nodes >> 2, MAX_WORK))
    word = u64(lower + LIMIT << LOWER_AT | LIMIT - upper << UPPER_AT) | key & CHECK
    slot = bucket_of(table, key)
    front = table[slot]
    if not (front ^ key) & CHECK:
        work = max(work, front >> WORK_AT)
    elif work < front >> WORK_AT:
        slot += ONE
    else:
        table[slot + ONE] = front
    table[slot] = word | work << WORK_AT
