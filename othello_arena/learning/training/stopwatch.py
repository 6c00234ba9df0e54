"""Measures the time that counts as training."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    def __init__(self) -> None:
        self._since = time.perf_counter()

    def restart(self) -> None:
        self._since = time.perf_counter()

    def lap(self) -> float:
        """Return the seconds since the last lap or restart."""
        before = self._since
        self.restart()
        return self._since - before

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Leave the time inside out of the lap. It may be nested."""
        elapsed = self.lap()
        yield
        self._since = time.perf_counter() - elapsed
