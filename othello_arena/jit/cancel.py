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
    """A cancellation token: raised once, from any thread. Kernels poll `flag` with `is_raised`."""

    def __init__(self) -> None:
        self.flag: Flag = np.zeros(1, np.uint8)
        self._children: set[Cancel] = set()

    def cancel(self) -> None:
        self.flag[0] = 1
        for child in self._children.copy():
            child.cancel()

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[Cancel]:
        """Make a child token, which is raised with this one or when `seconds` have passed."""
        child = Cancel()
        self._children.add(child)
        if self.cancelled:
            child.cancel()
        timer = threading.Timer(seconds or 0.0, child.cancel)
        if seconds is not None:
            timer.start()
        try:
            yield child
        finally:
            timer.cancel()
            self._children.discard(child)


@intrinsic
def is_raised(_typing: Any, flag: Any) -> Any:
    """Read the flag by an atomic load, which LLVM may not hoist out of a loop."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address = context.make_array(flag)(context, builder, args[0]).data
        value = builder.load_atomic(address, "monotonic", align=1)
        return builder.icmp_unsigned("!=", value, value.type(0))

    return types.boolean(flag), emit


def searching_time(limit: float) -> float:
    """Return the seconds of a time limit that a search may use, since stopping takes time too."""
    return max(0.9 * limit - 0.002, limit / 2)
