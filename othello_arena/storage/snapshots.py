"""A model's earlier snapshots, each packed into one compressed tensor of its file."""

from compression import zstd
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from othello_arena.storage.model_file import ModelInfo, SnapshotInfo, Tensors, read_tensor, reading

MAX_SNAPSHOT_BYTES = 16 << 20
"""Bytes before packing. A larger model keeps none, or its file would grow several times over."""
HEADER_ROOM = 1 << 16


def pack(tensors: Tensors) -> NDArray[np.uint8]:
    whole = safetensors.numpy.save({name: np.ascontiguousarray(t) for name, t in tensors.items()})
    return np.frombuffer(zstd.compress(whole, 1), np.uint8)


def key_of(age: SnapshotInfo) -> str:
    return f"{age.seconds:g}"


def nearest_age(info: ModelInfo, seconds: float) -> SnapshotInfo | None:
    """None if the model as it is now is the nearest."""
    present = SnapshotInfo(info.seconds, info.rating)
    nearest = min((*info.ages, present), key=lambda age: abs(age.seconds - seconds))
    return None if nearest is present else nearest


def read_snapshot(path: Path, age: SnapshotInfo) -> Tensors:
    packed = read_tensor(path, "age", key_of(age))
    with reading(path):
        whole = zstd.ZstdDecompressor().decompress(
            packed.tobytes(), MAX_SNAPSHOT_BYTES + HEADER_ROOM
        )
        return safetensors.numpy.load(whole)
