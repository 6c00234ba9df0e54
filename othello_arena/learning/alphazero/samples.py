"""What AlphaZero learns from: positions, each with the policy and the value that it should give."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, symmetry_count, transform
from othello_arena.jit.compiler import kernel
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.storage.model_file import Tensors

CERTAIN = 255
"""A probability of one, in the byte that stores it."""
SYMMETRIES = 8


class Samples(NamedTuple):
    boards: Boards
    policies: NDArray[np.uint8]
    """By cell."""
    values: NDArray[np.float32]

    @classmethod
    def zeros(cls, length: int) -> Samples:
        return cls(
            np.zeros((length, 2), np.uint64),
            np.zeros((length, CELLS), np.uint8),
            np.zeros(length, np.float32),
        )

    def augmented(self, game: Game, rng: np.random.Generator) -> Samples:
        """Each one turned or mirrored at random."""
        symmetries = rng.integers(SYMMETRIES, size=len(self.boards))
        policies = np.zeros_like(self.policies)
        places = _cell_images(game)[symmetries]
        np.put_along_axis(policies, places, self.policies.take(game.cells, axis=1), axis=1)
        return Samples(turned(game, self.boards, symmetries), policies, self.values)


class DedupReplayBuffer(ReplayBuffer[Samples]):
    """Offers each position once, or the openings would crowd out all else."""

    def __init__(self, capacity: int) -> None:
        super().__init__(Samples.zeros(capacity))
        self._places: dict[bytes, int] = {}

    def merge(self, examples: Samples, recent: int) -> int:
        """A known position's targets move halfway to the new ones. Returns the rows added.

        Only the `recent` rows are drawn from, so a position that is older comes back among them.
        """
        held, added = self._rows, 0
        for row, key in enumerate(_keys(examples.boards)):
            policy, value = examples.policies[row], examples.values[row]
            if (place := self._places.get(key)) is not None:
                policy = (held.policies[place] + policy.astype(np.uint16)) // 2
                value = (held.values[place] + value) / 2
            if place is None or (self._next - 1 - place) % self._capacity >= recent:
                place, added = self._claim(key), added + 1
                held.boards[place] = examples.boards[row]
            held.policies[place], held.values[place] = policy, value
        return added

    def restore(self, state: Tensors) -> Samples:
        rows = super().restore(state)
        keys = _keys(self._rows.boards[: len(self)])
        self._places = {key: place for place, key in enumerate(keys)}
        return rows

    def _claim(self, key: bytes) -> int:
        place = self._next
        if self._places.get(oldest := self._rows.boards[place].tobytes()) == place:
            del self._places[oldest]
        self._places[key] = place
        self._moved_on(1)
        return place


def turned(game: Game, boards: Boards, symmetries: NDArray[np.int64]) -> Boards:
    """A game with fewer than SYMMETRIES counts round again."""
    images = np.empty_like(boards)
    _turn(game.rules, boards, symmetries, images)
    return images


def _keys(boards: Boards) -> list[bytes]:
    keys: list[bytes] = np.ascontiguousarray(boards).view("V16").ravel().tolist()
    return keys


@cache
def _cell_images(game: Game) -> NDArray[np.intp]:
    """By symmetry: where each of the game's cells goes."""
    discs = np.array([(1 << cell, 0) for cell in game.cells] * SYMMETRIES, np.uint64)
    images = turned(game, discs, np.arange(SYMMETRIES).repeat(len(game.cells)))
    return np.asarray(np.bitwise_count(images[:, 0] - 1), np.intp).reshape(SYMMETRIES, -1)


@kernel
def _turn(rules: Rules, boards: Boards, symmetries: NDArray[np.int64], images: Boards) -> None:
    for row in range(len(boards)):
        symmetry = symmetries[row] % symmetry_count(rules)
        for side in range(2):
            images[row, side] = transform(rules, boards[row, side], symmetry)
