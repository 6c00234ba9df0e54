"""Sparse storage of a weight table: its non-zero values in order, and a bit mask."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors


def to_sparse(name: str, entries: NDArray[Any], kept: NDArray[np.bool_]) -> Tensors:
    """Store the `entries` where the mask `kept`, of shape [phases, size], is set."""
    return {
        name: entries.take(np.flatnonzero(kept), axis=0),
        f"{name}_places": np.packbits(kept, axis=1),
    }


def from_sparse(
    tensors: Tensors,
    name: str,
    dtype: type[np.generic],
    phases: range,
    size: int,
    entry: tuple[int, ...] = (),
) -> NDArray[Any]:
    """Rebuild the dense table, [phases, size, *entry]. Raises ValueError on a mismatch."""
    bits = validate_tensor(tensors, f"{name}_places", np.uint8, (None, (size + 7) // 8))
    if len(bits) not in phases:
        raise ValueError(f"{name} has the wrong shape: {len(bits)} phases")
    counts = np.bitwise_count(bits).sum(axis=1, dtype=np.int64)
    entries = validate_tensor(tensors, name, dtype, (int(counts.sum()), *entry))
    table = np.zeros((len(bits), size, *entry), dtype)
    # A phase at a time, or the indices would take more memory than the table.
    for phase, values in enumerate(np.split(entries, counts.cumsum()[:-1])):
        kept = np.unpackbits(bits[phase], count=size).view(np.bool_)
        table[phase, np.flatnonzero(kept)] = values
    return table
