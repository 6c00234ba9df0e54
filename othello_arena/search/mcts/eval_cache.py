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
from othello_arena.jit.bitboard import Bits, i64, mix, u64
from othello_arena.jit.compiler import inline

type Network = Callable[[Boards], NDArray[np.float32]]
"""By position: a logit for each cell as the board is drawn, and then the mover's VALUE."""

VALUE = -1
ASKED, ANSWERED = 0, 1
MOST_QUESTIONS = 1 << 12
"""In one batch."""
MOST_ROWS = 1 << 17
FREE = -1


class Opinions(NamedTuple):
    boards: Boards
    answers: NDArray[np.float32]
    places: NDArray[np.uint8]
    """By cell, where its logit is in an answer."""
    rows: NDArray[np.int32]
    """A hash table with linear probing, never more than half full."""
    counts: NDArray[np.int64]
    """The rows ASKED, and those of them ANSWERED."""

    @classmethod
    def with_room(cls, game: Game, positions: int) -> Opinions:
        size = min(max(1 << positions.bit_length(), MOST_QUESTIONS), MOST_ROWS)
        places = np.zeros(CELLS, np.uint8)
        places[list(game.cells)] = range(len(game.cells))
        return cls(
            np.empty((size, 2), np.uint64),
            np.empty((size, len(game.cells) + 1), np.float32),
            places,
            np.full(2 * size, FREE, np.int32),
            np.zeros(2, np.int64),
        )

    def consult(self, network: Network) -> None:
        asked, answered = self.counts.tolist()
        self.answers[answered:asked] = network(self.boards[answered:asked])
        self.counts[ANSWERED] = asked


@inline
def make_room(opinions: Opinions, questions: int) -> None:
    """Forgets everything, if that is what it takes."""
    if opinions.counts[ASKED] + questions > len(opinions.boards):
        opinions.counts[ASKED] = opinions.counts[ANSWERED] = 0
        for slot in range(len(opinions.rows)):
            opinions.rows[slot] = FREE


@inline
def look_up(opinions: Opinions, rules: Rules, me: Bits, opp: Bits) -> tuple[int, int]:
    """The position's row, added if it is new, and the symmetry that turns it into that row's."""
    key, symmetry = canonical(rules, me, opp), 0
    while (transform(rules, me, symmetry), transform(rules, opp, symmetry)) != key:
        symmetry += 1
    slot = i64(mix(key[0], key[1]) >> u64(32))
    while True:
        slot = (slot + 1) & (len(opinions.rows) - 1)
        row = i64(opinions.rows[slot])
        if row == FREE:
            row = opinions.rows[slot] = opinions.counts[ASKED]
            opinions.boards[row, 0], opinions.boards[row, 1] = key
            opinions.counts[ASKED] += 1
        if (opinions.boards[row, 0], opinions.boards[row, 1]) == key:
            return row, symmetry
