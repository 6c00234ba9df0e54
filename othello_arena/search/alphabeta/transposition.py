"""The transposition table: what earlier searches found out about a position.

Threads share it without locks. An entry is two words, its data and its key XOR its data, so an
entry that two threads wrote at once matches no key.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import Bitboard, i64, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import prefetch

type TranspositionTable = NDArray[np.uint64]

INFINITY = 2**23 - 1
"""Beyond any score, and still fits a field."""
BUCKET_WORDS = 4


class TTEntry(NamedTuple):
    lower: int
    upper: int
    depth: int
    move: int


def new_table(entries: int) -> TranspositionTable:
    """`entries` is a power of two. Each takes 16 bytes."""
    return np.zeros(2 * entries, np.uint64)


@inline
def _bucket(table: TranspositionTable, key: Bitboard) -> Bitboard:
    return key & u64(len(table) - BUCKET_WORDS)


@inline
def prefetch_entry(table: TranspositionTable, key: Bitboard) -> None:
    """Hides the wait for memory when called a little before `probe`."""
    prefetch(table, _bucket(table, key))


@inline
def _unpack(data: Bitboard) -> TTEntry:
    word = i64(data)
    return TTEntry(word >> 40, word << 24 >> 40, word >> 8 & 255, word & 255)


@inline
def probe(table: TranspositionTable, key: Bitboard) -> TTEntry:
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
    key: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
    score: int,
    move: int,
) -> None:
    """Records what a search of the window from `alpha` to `beta` found.

    A bucket keeps its deepest entry in front, and the newest of the others behind.
    """
    known = probe(table, key)
    if known.depth > depth:
        return
    lower = score if score > alpha else -INFINITY
    upper = score if score < beta else INFINITY
    if known.depth == depth and known.lower <= score <= known.upper:
        lower, upper = max(lower, known.lower), min(upper, known.upper)
    move = move if score > alpha else known.move  # when all moves fail, none is known to be best
    data = u64(lower << 40 | (upper & 0xFFFFFF) << 16 | depth << 8 | move)
    slot = _bucket(table, key)
    front, front_check = table[slot], table[slot + u64(1)]
    if front ^ front_check != key:
        if depth < _unpack(front).depth:
            slot += u64(2)
        else:
            table[slot + u64(2)], table[slot + u64(3)] = front, front_check
    table[slot], table[slot + u64(1)] = data, key ^ data
