"""Experience replay: a ring buffer of the newest rows, sampled uniformly with replacement."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.learning.common.columns import TensorNames, from_tensors, take, to_tensors
from othello_arena.storage.model_file import Tensors


class ReplayBuffer[Rows: NamedTuple]:
    def __init__(self, zeros: Rows, tensor_names: TensorNames) -> None:
        """`zeros` becomes the storage, so its length is the capacity."""
        self._rows, self._tensor_names = zeros, tensor_names
        self._capacity = len(zeros[0])
        self._size = self._next = 0

    def __len__(self) -> int:
        return self._size

    def add(self, rows: Rows) -> None:
        """Append rows, overwriting the oldest once the buffer is full."""
        count = min(len(rows[0]), self._capacity)
        slots = (self._next + np.arange(count)) % self._capacity
        for column, added in zip(self._rows, rows, strict=True):
            column[slots] = added[len(added) - count :]
        self._advance(count)

    def sample(self, count: int, rng: np.random.Generator, window: int | None = None) -> Rows:
        """Draw a minibatch from the newest `window` rows, or from all of them."""
        return self.at(self.draw(count, rng, window))

    def draw(
        self, count: int, rng: np.random.Generator, window: int | None = None
    ) -> NDArray[np.int64]:
        """Like `sample`, but return the rows' indices for `at`."""
        oldest = max(self._size - (window or self._size), 0)
        return rng.integers(oldest, self._size, size=count)

    def state(self) -> Tensors:
        return to_tensors(self.at(np.arange(self._size)), self._tensor_names)

    def restore(self, state: Tensors) -> Rows:
        """Load the stored rows, and return them so that the caller can check their values."""
        rows = from_tensors(state, self._tensor_names, like=self._rows)
        self._size = self._next = 0
        self.add(rows)
        return rows

    def _advance(self, count: int) -> None:
        self._next = (self._next + count) % self._capacity
        self._size = min(self._size + count, self._capacity)

    def at(self, indices: NDArray[np.int64]) -> Rows:
        """Copy rows by their order of arrival: index 0 is the oldest."""
        return take(self._rows, (self._next - self._size + indices) % self._capacity)
