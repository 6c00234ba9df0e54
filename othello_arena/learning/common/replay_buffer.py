"""A replay memory: the newest rows of experience, to be drawn from at random."""

from typing import Any

import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors


class ReplayBuffer[Rows: tuple[Any, ...]]:
    def __init__(self, zeros: Rows) -> None:
        """It holds as many rows as `zeros` has."""
        self._rows: Any = zeros
        self._capacity = len(zeros[0])
        self._size = self._next = 0

    def __len__(self) -> int:
        return self._size

    def add(self, rows: Rows) -> None:
        """When it is full, the oldest rows make way."""
        count = min(len(rows[0]), self._capacity)
        places = (self._next + np.arange(count)) % self._capacity
        for column, fresh in zip(self._rows, rows, strict=True):
            column[places] = fresh[len(fresh) - count :]
        self._moved_on(count)

    def sample(self, count: int, rng: np.random.Generator, newest: int | None = None) -> Rows:
        """From all the rows, or from only so many of the newest."""
        oldest = max(self._size - (newest or self._size), 0)
        return self._by_age(rng.integers(oldest, self._size, size=count))

    def state(self) -> Tensors:
        return named_columns("replay", self._by_age(np.arange(self._size)))

    def restore(self, state: Tensors) -> Rows:
        """Returns the rows, so that the caller can check what they hold."""
        rows: Rows = checked_columns("replay", self._rows, state)
        self._size = self._next = 0
        self.add(rows)
        return rows

    def _moved_on(self, count: int) -> None:
        self._next = (self._next + count) % self._capacity
        self._size = min(self._size + count, self._capacity)

    def _by_age(self, ranks: np.ndarray) -> Rows:
        """Rank 0 is the oldest row."""
        places = (self._next - self._size + ranks) % self._capacity
        rows: Rows = taken(self._rows, places)
        return rows


def named_columns(prefix: str, rows: Any) -> Tensors:
    return {f"{prefix}/{name}": column for name, column in rows._asdict().items()}


def checked_columns[Rows: tuple[Any, ...]](prefix: str, like: Rows, state: Tensors) -> Rows:
    """Stored rows with the same columns as `like`. Raises ValueError if there are none such."""
    columns, length = [], None
    for name, column in named_columns(prefix, like).items():
        columns.append(validate_tensor(state, name, column.dtype.type, (length, *column.shape[1:])))
        length = len(columns[0])
    return type(like)(*columns)


def taken[Rows: tuple[Any, ...]](rows: Rows, which: Any) -> Rows:
    return type(rows)(*(column[which] for column in rows))


def joined[Rows: tuple[Any, ...]](first: Rows, second: Rows) -> Rows:
    return type(first)(*map(np.concatenate, zip(first, second, strict=True)))
