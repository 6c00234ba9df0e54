"""The transposition table, shared among threads by lockless XOR hashing.

A bucket has two entries: one depth-preferred, and one always replaced. An entry is two words,
`data` and `key ^ data`, so an entry torn by two threads' writes matches no key. `data` holds:

    bits 63-40   lower bound, signed
    bits 39-16   upper bound, signed
    bits 15-14   generation: the number of the search that stored it, modulo 4
    bits 13-7    depth
    bits  6-0    best move, or PASS for none

Ageing: however deep it is, an entry from before the previous search gives way to a new one.

See Hyatt and Mann, "A lockless transposition-table implementation for parallel search" (2002).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import U64, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch

type TranspositionTable = NDArray[np.uint64]

INFINITY = 2**23 - 1
"""Beyond any score, and the most that a bound's 24 bits hold."""
BUCKET_WORDS = 4


class TTEntry(NamedTuple):
    lower: int
    upper: int
    depth: int
    move: int


def new_table(entries: int) -> TranspositionTable:
    """Allocate `entries`, a power of two, of 16 bytes each."""
    return np.zeros(2 * entries, np.uint64)


@inline
def _bucket(table: TranspositionTable, key: U64) -> U64:
    return key & u64(len(table) - BUCKET_WORDS)


@inline
def prefetch_entry(table: TranspositionTable, key: U64) -> None:
    """Start loading a bucket, so that a `probe` a little later does not wait for memory."""
    prefetch(table, _bucket(table, key))


@inline
def _unpack(data: U64) -> TTEntry:
    word = i64(data)
    return TTEntry(word >> 40, word << 24 >> 40, word >> 7 & 127, word & 127)


@inline
def probe(table: TranspositionTable, key: U64) -> TTEntry:
    """Return the position's entry. A miss has depth 0 and infinite bounds."""
    slot = _bucket(table, key)
    data = table[slot]
    if table[slot + u64(1)] ^ data != key:
        data = table[slot + u64(2)]
        if table[slot + u64(3)] ^ data != key:
            return TTEntry(-INFINITY, INFINITY, 0, PASS)
    return _unpack(data)


@inline
def store(
    table: TranspositionTable,
    key: U64,
    depth: int,
    alpha: int,
    beta: int,
    score: int,
    move: int,
    generation: int,
) -> None:
    """Record the fail-soft result of a search with the window (alpha, beta).

    A deeper entry for the position stays. One of the same depth is merged if the two agree.
    """
    entry = probe(table, key)
    if entry.depth > depth:
        return
    lower = score if score > alpha else -INFINITY
    upper = score if score < beta else INFINITY
    if entry.depth == depth and entry.lower <= score <= entry.upper:
        lower, upper = max(lower, entry.lower), min(upper, entry.upper)
    move = move if score > alpha else entry.move  # a fail low has no best move
    data = u64(lower << 40 | (upper & 0xFFFFFF) << 16 | (generation & 3) << 14 | depth << 7 | move)
    slot = _bucket(table, key)
    front, front_check = table[slot], table[slot + u64(1)]
    if front ^ front_check != key:
        age = generation - (i64(front) >> 14) & 3
        if depth < _unpack(front).depth and age <= 1:
            slot += u64(2)
        else:
            table[slot + u64(2)], table[slot + u64(3)] = front, front_check
    table[slot], table[slot + u64(1)] = data, key ^ data
