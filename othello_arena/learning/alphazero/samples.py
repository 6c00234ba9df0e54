"""AlphaZero's training samples (position, policy target, value target), and their replay buffer."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Rules, symmetry_count, transform
from othello_arena.jit.compiler import kernel
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.storage.model_file import Tensors

POLICY_SCALE = 255
"""A probability is stored in a byte, times this."""
MAX_SYMMETRIES = 8
SAMPLE_TENSORS = {
    "boards": "replay/boards",
    "policies": "replay/policies",
    "values": "replay/values",
}
"""The name of each field's tensor in a checkpoint."""


class Samples(NamedTuple):
    boards: Boards
    policies: NDArray[np.uint8]
    """Shape (samples, CELLS): each move's probability times POLICY_SCALE."""
    values: NDArray[np.float32]
    """From -1 to 1, for the side to move."""

    @classmethod
    def zeros(cls, length: int) -> Samples:
        return cls(
            np.zeros((length, 2), np.uint64),
            np.zeros((length, CELLS), np.uint8),
            np.zeros(length, np.float32),
        )

    def augmented(self, game: Game, rng: np.random.Generator) -> Samples:
        """Return a copy with a random symmetry of the board applied to each sample."""
        symmetries = rng.integers(MAX_SYMMETRIES, size=len(self.boards))
        policies = np.zeros_like(self.policies)
        cells = _transformed_cells(game)[symmetries]
        np.put_along_axis(policies, cells, self.policies.take(game.cells, axis=1), axis=1)
        return Samples(turned(game, self.boards, symmetries), policies, self.values)


class DedupReplayBuffer(ReplayBuffer[Samples]):
    """A replay buffer whose window holds each position once, so that openings do not fill it."""

    def __init__(self, capacity: int) -> None:
        super().__init__(Samples.zeros(capacity), SAMPLE_TENSORS)
        self._slots: dict[bytes, int] = {}

    def merge(self, samples: Samples, window: int) -> int:
        """Add samples. A known position's targets become the mean of the old and the new.

        Only the newest `window` rows are sampled, so a position older than that is appended again.
        Returns the number of rows appended.
        """
        rows, appended = self._rows, 0
        for index, key in enumerate(_keys(samples.boards)):
            policy, value = samples.policies[index], samples.values[index]
            if (slot := self._slots.get(key)) is not None:
                policy = (rows.policies[slot] + policy.astype(np.uint16)) // 2
                value = (rows.values[slot] + value) / 2
            if slot is None or (self._next - 1 - slot) % self._capacity >= window:
                slot, appended = self._allocate_slot(key), appended + 1
                rows.boards[slot] = samples.boards[index]
            rows.policies[slot], rows.values[slot] = policy, value
        return appended

    def restore(self, state: Tensors) -> Samples:
        rows = super().restore(state)
        keys = _keys(self._rows.boards[: len(self)])
        self._slots = {key: slot for slot, key in enumerate(keys)}
        return rows

    def _allocate_slot(self, key: bytes) -> int:
        slot = self._next
        if self._slots.get(evicted := self._rows.boards[slot].tobytes()) == slot:
            del self._slots[evicted]
        self._slots[key] = slot
        self._advance(1)
        return slot


def turned(game: Game, boards: Boards, symmetries: NDArray[np.int64]) -> Boards:
    """Apply one symmetry to each board. Its number is taken modulo the game's symmetry count."""
    transformed = np.empty_like(boards)
    _transform_boards(game.rules, boards, symmetries, transformed)
    return transformed


def _keys(boards: Boards) -> list[bytes]:
    keys: list[bytes] = np.ascontiguousarray(boards).view("V16").ravel().tolist()
    return keys


@cache
def _transformed_cells(game: Game) -> NDArray[np.intp]:
    """Return the image of each of the game's cells, with shape (MAX_SYMMETRIES, cells)."""
    discs = np.array([(1 << cell, 0) for cell in game.cells] * MAX_SYMMETRIES, np.uint64)
    images = turned(game, discs, np.arange(MAX_SYMMETRIES).repeat(len(game.cells)))
    return np.asarray(np.bitwise_count(images[:, 0] - 1), np.intp).reshape(MAX_SYMMETRIES, -1)


@kernel
def _transform_boards(
    rules: Rules, boards: Boards, symmetries: NDArray[np.int64], out: Boards
) -> None:
    for row in range(len(boards)):
        symmetry = symmetries[row] % symmetry_count(rules)
        for side in range(2):
            out[row, side] = transform(rules, boards[row, side], symmetry)
