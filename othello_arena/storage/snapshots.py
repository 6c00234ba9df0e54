"""A model's earlier snapshots, each packed into one compressed tensor of its file."""

from compression import zstd
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from othello_arena.storage.model_file import ModelInfo, SnapshotInfo, Tensors, read_tensor, reading

MAX_SNAPSHOT_BYTES = 28 << 20
"""Bytes before packing. A larger model keeps none, or its file would grow several times over."""
MAX_HEADER_BYTES = 1 << 16


def pack(tensors: Tensors) -> NDArray[np.uint8]:
    whole = safetensors.numpy.save({name: np.ascontiguousarray(t) for name, t in tensors.items()})
    return np.frombuffer(zstd.compress(whole, 1), np.uint8)


def key_of(age: SnapshotInfo) -> str:
    """The name of a snapshot's tensor, which is also its `age` setting."""
    return f"{age.seconds:g}"


def nearest_age(info: ModelInfo, seconds: float) -> SnapshotInfo | None:
    """Return the snapshot nearest to that training time, or None if it is the kept model."""
    kept = SnapshotInfo(info.kept.seconds, info.rating)
    nearest = min((*info.ages, kept), key=lambda age: abs(age.seconds - seconds))
    return None if nearest is kept else nearest


def read_snapshot(path: Path, age: SnapshotInfo) -> Tensors:
    packed = read_tensor(path, "age", key_of(age))
    with reading(path):
        whole = zstd.ZstdDecompressor().decompress(
            packed.tobytes(), MAX_SNAPSHOT_BYTES + MAX_HEADER_BYTES
        )
        return safetensors.numpy.load(whole)
