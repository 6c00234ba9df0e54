"""The mean of several learning curves, with a band for how much they differ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Line = tuple[Sequence[float], Sequence[float]]
"""A curve's x, which never falls, and its y."""


class Band(NamedTuple):
    """At each x, the mean and the sample standard deviation of the curves that reach it."""

    x: NDArray[np.float64]
    mean: NDArray[np.float64]
    deviation: NDArray[np.float64]

    def edges(self, is_share: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the lower and the upper edge, which for a share stay within 0 and 1."""
        low, high = self.mean - self.deviation, self.mean + self.deviation
        return (low.clip(0, 1), high.clip(0, 1)) if is_share else (low, high)


def band(lines: Sequence[Line], end: float = np.inf) -> Band:
    """Interpolate the curves linearly at the x of the one that goes furthest, up to `end`."""
    lines = [line for line in lines if len(line[0])]
    if not lines:
        return Band(np.empty(0), np.empty(0), np.empty(0))
    furthest = max((x for x, _y in lines), key=lambda x: x[-1])
    end = max(end, furthest[0])
    grid = np.array(sorted({min(x, end) for x in furthest}), np.float64)
    values = np.array([np.interp(grid, x, y, np.nan, np.nan) for x, y in lines])
    mean, counts = np.nanmean(values, axis=0), np.isfinite(values).sum(axis=0)
    variance = np.nansum((values - mean) ** 2, axis=0) / np.maximum(counts - 1, 1)
    return Band(grid, mean, np.sqrt(variance))


def with_spread(mean: float, deviation: float, is_share: bool) -> str:
    """Write `mean ± deviation` to about three figures, and a share as a percentage."""
    if is_share:
        return f"{mean:.1%} ± {100 * deviation:.1f}" if deviation else f"{mean:.1%}"
    size = max(abs(mean), deviation) or 1
    decimals = 0 if size >= 10 else min(2 - math.floor(math.log10(size)), 9)
    return f"{mean:z,.{decimals}f}" + (f" ± {deviation:,.{decimals}f}" if deviation else "")
