"""Evaluation cache for batched MCTS: policy logits and value, keyed by canonical position.

A miss appends a row, so the rows not yet evaluated form the network's next batch.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, canonical, transform
from othello_arena.jit.bitboard import Bitboard, hash_pair, i64, u64
from othello_arena.jit.compiler import inline

type Network = Callable[[Boards], NDArray[np.float32]]
"""Returns [position, cells + 1]: a logit for each of `game.cells`, then the mover's VALUE."""

VALUE = -1
REQUESTED, EVALUATED = 0, 1
MIN_ROWS = 1 << 12
"""Room for the largest batch."""
MAX_ROWS = 1 << 17
FREE = -1


class EvalCache(NamedTuple):
    boards: Boards
    outputs: NDArray[np.float32]
    output_index: NDArray[np.uint8]
    """[cell]: where its logit is in a row of `outputs`."""
    rows: NDArray[np.int32]
    """A hash table with linear probing, never more than half full."""
    counts: NDArray[np.int64]
    """At REQUESTED the number of rows, and at EVALUATED how many of them have outputs."""

    @classmethod
    def allocate(cls, game: Game, positions: int) -> EvalCache:
        size = min(max(1 << positions.bit_length(), MIN_ROWS), MAX_ROWS)
        output_index = np.zeros(CELLS, np.uint8)
        output_index[list(game.cells)] = range(len(game.cells))
        return cls(
            np.empty((size, 2), np.uint64),
            np.empty((size, len(game.cells) + 1), np.float32),
            output_index,
            np.full(2 * size, FREE, np.int32),
            np.zeros(2, np.int64),
        )

    def evaluate_pending(self, network: Network) -> None:
        requested, evaluated = self.counts.tolist()
        self.outputs[evaluated:requested] = network(self.boards[evaluated:requested])
        self.counts[EVALUATED] = requested


@inline
def make_room(cache: EvalCache, new_rows: int) -> None:
    """Clear the cache if that many more rows would not fit."""
    if cache.counts[REQUESTED] + new_rows > len(cache.boards):
        cache.counts[REQUESTED] = cache.counts[EVALUATED] = 0
        for slot in range(len(cache.rows)):
            cache.rows[slot] = FREE


@inline
def probe(cache: EvalCache, rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[int, int]:
    """Return the position's row, appended on a miss, and the symmetry that maps it to that row."""
    key, symmetry = canonical(rules, me, opp), 0
    while (transform(rules, me, symmetry), transform(rules, opp, symmetry)) != key:
        symmetry += 1
    slot = i64(hash_pair(key[0], key[1]) >> u64(32))
    while True:
        slot = (slot + 1) & (len(cache.rows) - 1)
        row = i64(cache.rows[slot])
        if row == FREE:
            row = cache.rows[slot] = cache.counts[REQUESTED]
            cache.boards[row, 0], cache.boards[row, 1] = key
            cache.counts[REQUESTED] += 1
        if (cache.boards[row, 0], cache.boards[row, 1]) == key:
            return row, symmetry
