"""The Q table: a hash table of Q(s, a) for the side to move in s.

Q is from -1 to 1, unless the rewards were a user's own.

With afterstates, the key is the position after the move, in its canonical symmetry, so all moves
that lead there share one value (Sutton and Barto, "Reinforcement learning: an introduction", 2018,
section 6.8). Keys are 64-bit hashes, and a collision goes undetected.

Entries are only ever appended. So a snapshot copies just the values, and shares the keys and
their index with the table that goes on learning.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, evaluate, validate_tensor
from othello_arena.games.game import Game
from othello_arena.games.rules import Rules, canonical, legal, play
from othello_arena.jit.bitboard import (
    EMPTY,
    ONE,
    Bitboard,
    bit,
    clear_lsb,
    hash_pair,
    i64,
    lsb,
    u64,
)
from othello_arena.jit.compiler import implements, inline
from othello_arena.storage.model_file import Tensors

ABSENT = -1
MAX_Q = 1e6
WIN_POINTS = 16
"""The search score of a Q of 1, in points."""


class QTable(NamedTuple):
    keys: NDArray[np.uint64]
    values: NDArray[np.float32]
    size: NDArray[np.int64]
    """The number of entries in use, in an array of one so that a kernel can change it."""
    slots: NDArray[np.uint32]
    """A hash index with linear probing. A slot holds its entry's number plus one, or zero."""
    initial: float
    """The Q of a move that was never tried."""
    afterstates: bool

    @classmethod
    def zeros(cls, initial: float, afterstates: bool) -> QTable:
        return cls.from_entries(
            np.zeros(0, np.uint64), np.zeros(0, np.float32), 0, initial, afterstates
        )

    @classmethod
    def from_entries(
        cls,
        keys: NDArray[np.uint64],
        values: NDArray[np.float32],
        capacity: int,
        initial: float,
        afterstates: bool,
    ) -> QTable:
        spare = (0, capacity - len(keys))
        size, slots = np.array([len(keys)], np.int64), _build_index(keys, capacity)
        return cls(np.pad(keys, spare), np.pad(values, spare), size, slots, initial, afterstates)

    @classmethod
    def from_tensors(cls, _game: Game, tensors: Tensors) -> QTable:
        keys = validate_tensor(tensors, "keys", np.uint64, (None,))
        values = validate_tensor(tensors, "values", np.float32, keys.shape)
        initial = validate_tensor(tensors, "initial", np.float64, (1,)).item()
        if abs(initial) > 1 or np.abs(values).max(initial=0) > MAX_Q:
            raise ValueError("a Q is out of range")
        afterstates = bool(validate_tensor(tensors, "merged", np.uint8, (1,)).item())
        return cls.from_entries(keys, values, len(keys), initial, afterstates)

    def tensors(self) -> Tensors:
        return {
            "keys": self.keys[: self.size[0]],
            "values": self.values[: self.size[0]],
            "initial": np.array([self.initial]),
            "merged": np.array([self.afterstates], np.uint8),
        }

    def grown(self, capacity: int) -> QTable:
        used = slice(self.size[0])
        return self.from_entries(
            self.keys[used], self.values[used], capacity, self.initial, self.afterstates
        )

    def snapshot(self) -> QTable:
        return self._replace(values=self.values[: self.size[0]].copy(), size=self.size.copy())


def _build_index(keys: NDArray[np.uint64], capacity: int) -> NDArray[np.uint32]:
    """Insert all the keys at once. Home slots lie in the first two thirds, so no probe wraps."""
    homes = _home_slot(keys, capacity).view(np.int64)  # type: ignore[arg-type, attr-defined]
    order, ranks = homes.argsort(), np.arange(len(keys))
    slots = np.zeros(3 * capacity + 1, np.uint32)
    # In order of home, each key takes its home or else the slot after the last one taken.
    slots[np.maximum.accumulate(homes[order] - ranks) + ranks] = order + 1
    return slots


@inline
def _home_slot(key: Bitboard, capacity: int) -> Bitboard:
    return (key >> 32) * u64(2 * capacity) >> 32


@inline
def _key(table: QTable, rules: Rules, me: Bitboard, opp: Bitboard, move: int) -> Bitboard:
    if not table.afterstates:
        return hash_pair(hash_pair(me, opp), u64(move))
    me, opp = play(rules, me, opp, move)
    me, opp = canonical(rules, me, opp)
    return hash_pair(me, opp)


@inline
def _probe(table: QTable, key: Bitboard) -> tuple[int, Bitboard]:
    """Return the key's entry or ABSENT, and the slot at which probing stopped."""
    slot = _home_slot(key, len(table.keys))
    while True:
        entry = i64(table.slots[slot]) - 1
        if entry == ABSENT or entry >= table.size[0]:  # the latter was added after this snapshot
            return ABSENT, slot
        if table.keys[u64(entry)] == key:
            return entry, slot
        slot += ONE


@inline
def entry_for(table: QTable, rules: Rules, me: Bitboard, opp: Bitboard, move: int) -> int:
    """Return the entry of (s, a), adding it if it is new; or ABSENT if the table is full."""
    key = _key(table, rules, me, opp, move)
    entry, slot = _probe(table, key)
    if entry == ABSENT and table.size[0] < len(table.values):
        entry = table.size[0]
        table.keys[entry], table.values[entry], table.slots[slot] = key, table.initial, entry + 1
        table.size[0] += 1
    return entry


@inline
def q_value(table: QTable, rules: Rules, me: Bitboard, opp: Bitboard, move: int) -> float:
    entry, _slot = _probe(table, _key(table, rules, me, opp, move))
    return np.float32(table.initial) if entry == ABSENT else table.values[u64(entry)]  # type: ignore[return-value]


@inline
def greedy(table: QTable, rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[float, Bitboard]:
    """Return max Q(s, a) over the legal moves, and a bitboard of the moves that reach it."""
    moves, best, best_moves = legal(rules, me, opp), -MAX_Q, EMPTY
    while moves:
        move = lsb(moves)
        value = q_value(table, rules, me, opp, move)
        kept = best_moves if value <= best else EMPTY
        best_moves = kept | (bit(move) if value >= best else EMPTY)
        best, moves = max(best, value), clear_lsb(moves)
    return best, best_moves


@implements(evaluate, QTable)
def _evaluate(table: QTable, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    best = min(max(greedy(table, rules, me, opp)[0], -1.0), 1.0)
    return int(best * (WIN_POINTS * POINT))
