"""A replay memory: the newest rows of experience, to be drawn from at random."""

from typing import Any, Generic, TypeVar

import numpy as np

from othello_arena.models.model import checked
from othello_arena.storage.model_file import Tensors

Rows = TypeVar("Rows", bound=tuple[Any, ...])
"""A NamedTuple of arrays of one length."""


class Replay(Generic[Rows]):
    def __init__(self, blank: Rows) -> None:
        """It holds as many rows as `blank` has."""
        self._rows: Any = blank
        self._capacity = len(blank[0])
        self._size = self._next = 0

    def __len__(self) -> int:
        return self._size

    def add(self, rows: Rows) -> None:
        """When it is full, the oldest rows make way."""
        count = min(len(rows[0]), self._capacity)
        places = (self._next + np.arange(count)) % self._capacity
        for column, fresh in zip(self._rows, rows, strict=True):
            column[places] = fresh[len(fresh) - count :]
        self._next = (self._next + count) % self._capacity
        self._size = min(self._size + count, self._capacity)

    def sample(self, count: int, rng: np.random.Generator) -> Rows:
        return self._by_age(rng.integers(self._size, size=count))

    def state(self) -> Tensors:
        rows = self._by_age(np.arange(self._size))
        return {f"replay/{name}": rows[n] for n, name in enumerate(self._rows._fields)}

    def restore(self, state: Tensors) -> Rows:
        """Returns the rows, so that the caller can check what they hold."""
        columns, length = [], None
        for name, blank in self._rows._asdict().items():
            columns.append(
                checked(state, f"replay/{name}", blank.dtype, (length, *blank.shape[1:]))
            )
            length = len(columns[0])
        rows: Rows = self._rows._make(columns)
        self._size = self._next = 0
        self.add(rows)
        return rows

    def _by_age(self, ranks: np.ndarray) -> Rows:
        """Rank 0 is the oldest row."""
        places = (self._next - self._size + ranks) % self._capacity
        rows: Rows = self._rows._make(column[places] for column in self._rows)
        return rows
