"""Calling a kernel without Numba's dispatch, which takes microseconds to type a NamedTuple."""

from collections.abc import Callable
from typing import Any, cast

import numba


def entry_point[F: Callable[..., Any]](kernel: F, *examples: object) -> F:
    """Return the kernel's version for arguments like these.

    It checks no types, so every later array must have its example's item type and layout.
    """
    return cast(F, cast(Any, kernel).compile(tuple(map(numba.typeof, examples))))
