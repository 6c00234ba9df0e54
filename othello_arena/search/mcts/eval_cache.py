"""What a network has said about positions, so that it is asked about each only once.

A position and its mirror images share one row. New questions are appended, and so the next batch
for the network is simply the rows that have no answer yet.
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
"""By position: a logit for each cell as the board is drawn, and then the mover's VALUE."""

VALUE = -1
ASKED, ANSWERED = 0, 1
MAX_BATCH = 1 << 12
"""In one batch."""
MAX_ROWS = 1 << 17
FREE = -1


class EvalCache(NamedTuple):
    boards: Boards
    answers: NDArray[np.float32]
    places: NDArray[np.uint8]
    """By cell, where its logit is in an answer."""
    rows: NDArray[np.int32]
    """A hash table with linear probing, never more than half full."""
    counts: NDArray[np.int64]
    """The rows ASKED, and those of them ANSWERED."""

    @classmethod
    def allocate(cls, game: Game, positions: int) -> EvalCache:
        size = min(max(1 << positions.bit_length(), MAX_BATCH), MAX_ROWS)
        places = np.zeros(CELLS, np.uint8)
        places[list(game.cells)] = range(len(game.cells))
        return cls(
            np.empty((size, 2), np.uint64),
            np.empty((size, len(game.cells) + 1), np.float32),
            places,
            np.full(2 * size, FREE, np.int32),
            np.zeros(2, np.int64),
        )

    def evaluate_pending(self, network: Network) -> None:
        asked, answered = self.counts.tolist()
        self.answers[answered:asked] = network(self.boards[answered:asked])
        self.counts[ANSWERED] = asked


@inline
def make_room(cache: EvalCache, questions: int) -> None:
    """Forgets everything, if that is what it takes."""
    if cache.counts[ASKED] + questions > len(cache.boards):
        cache.counts[ASKED] = cache.counts[ANSWERED] = 0
        for slot in range(len(cache.rows)):
            cache.rows[slot] = FREE


@inline
def probe(cache: EvalCache, rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[int, int]:
    """The position's row, added if it is new, and the symmetry that turns it into that row's."""
    key, symmetry = canonical(rules, me, opp), 0
    while (transform(rules, me, symmetry), transform(rules, opp, symmetry)) != key:
        symmetry += 1
    slot = i64(hash_pair(key[0], key[1]) >> u64(32))
    while True:
        slot = (slot + 1) & (len(cache.rows) - 1)
        row = i64(cache.rows[slot])
        if row == FREE:
            row = cache.rows[slot] = cache.counts[ASKED]
            cache.boards[row, 0], cache.boards[row, 1] = key
            cache.counts[ASKED] += 1
        if (cache.boards[row, 0], cache.boards[row, 1]) == key:
            return row, symmetry
