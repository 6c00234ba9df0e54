"""Stopping a kernel from another thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from othello_arena.jit.compiler import intrinsic

type Flag = NDArray[np.uint8]


class CancelledError(Exception):
    """The caller no longer wants the answer."""


class Cancel:
    """Raised once, from any thread, and never lowered. Kernels poll `flag` with `is_raised`."""

    def __init__(self) -> None:
        self.flag: Flag = np.zeros(1, np.uint8)
        self._followers: set[Cancel] = set()

    def cancel(self) -> None:
        self.flag[0] = 1
        for follower in self._followers.copy():
            follower.cancel()

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[Cancel]:
        """A second flag that rises with this one, or by itself when the time is up."""
        follower = Cancel()
        self._followers.add(follower)
        if self.cancelled:
            follower.cancel()
        timer = threading.Timer(seconds or 0.0, follower.cancel)
        if seconds is not None:
            timer.start()
        try:
            yield follower
        finally:
            timer.cancel()
            self._followers.discard(follower)


@intrinsic
def is_raised(_typing: Any, flag: Any) -> Any:
    """An atomic load, which LLVM may not hoist out of a loop."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address = context.make_array(flag)(context, builder, args[0]).data
        value = builder.load_atomic(address, "monotonic", align=1)
        return builder.icmp_unsigned("!=", value, value.type(0))

    return types.boolean(flag), emit


def searching_time(limit: float) -> float:
    """How much of a time limit a search may use, since stopping takes time too."""
    return max(0.9 * limit - 0.002, limit / 2)
