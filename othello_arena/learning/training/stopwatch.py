"""Measures the time that counts as training."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._since = clock, clock()

    def restart(self) -> None:
        self._since = self._clock()

    @property
    def elapsed(self) -> float:
        return self._clock() - self._since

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
        self._since = self._clock() - elapsed
