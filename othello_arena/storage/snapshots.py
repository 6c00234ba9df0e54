"""A model's earlier snapshots, each packed into one compressed tensor of its file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from othello_arena.storage.model_file import ModelInfo, SnapshotInfo, Tensors, read_tensor, reading
from othello_arena.storage.packing import unpack

MAX_SNAPSHOT_BYTES = 28 << 20
"""Bytes before packing. A larger model keeps none, or its file would grow several times over."""


def key_of(age: SnapshotInfo) -> str:
    """The name of a snapshot's tensor, which is also its `age` setting."""
    return f"{age.seconds:g}"


def nearest(info: ModelInfo, ages: Iterable[SnapshotInfo], seconds: float) -> SnapshotInfo | None:
    """Return the snapshot nearest to that training time, or None if it is the kept model."""
    kept = SnapshotInfo(info.kept.seconds, info.rating)
    found = min((*ages, kept), key=lambda age: abs(age.seconds - seconds))
    return None if found is kept else found


def nearest_age(info: ModelInfo, seconds: float) -> SnapshotInfo | None:
    """As `nearest`, among the snapshots that have weights."""
    return nearest(info, (age for age in info.ages if age.blend is None), seconds)


def blended_from(
    ages: Sequence[SnapshotInfo], blend: SnapshotInfo
) -> tuple[SnapshotInfo | None, SnapshotInfo | None]:
    """Return the snapshots with weights on either side of a blend, where there are any."""
    whole = [age for age in ages if age.blend is None]
    before = (age for age in reversed(whole) if age.seconds < blend.seconds)
    after = (age for age in whole if age.seconds > blend.seconds)
    return next(before, None), next(after, None)


def read_snapshot(path: Path, age: SnapshotInfo) -> Tensors:
    packed = read_tensor(path, "age", key_of(age))
    with reading(path):
        return unpack(packed, MAX_SNAPSHOT_BYTES)
