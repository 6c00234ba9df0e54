"""Keeps a few snapshots of a run, spaced logarithmically in training time."""

import math
from itertools import pairwise

from othello_arena.storage.model_file import SnapshotInfo, Tensors
from othello_arena.storage.snapshots import MAX_SNAPSHOT_BYTES, key_of, pack

MIN_AGE = 0.03
"""Seconds."""
BUCKETS_PER_DECADE = 2
"""One is kept from 0.1 s on, one from 0.3 s, one from 1 s, and so on."""
MAX_AGES = 5


class SnapshotHistory:
    def __init__(self, ages: tuple[SnapshotInfo, ...], packed: Tensors) -> None:
        self.ages = tuple(age for age in ages if key_of(age) in packed)
        self._packed = packed
        self._unpacked: dict[SnapshotInfo, Tensors] = {}
        self._newest: tuple[SnapshotInfo, Tensors] | None = None

    def offer(self, seconds: float, rating: float, tensors: Tensors) -> None:
        """Consider a rated snapshot. It is kept only once a later one has been offered."""
        age = SnapshotInfo(float(f"{seconds:.2g}"), rating)
        if self._newest and self._newest[0].seconds < age.seconds:
            self._keep(*self._newest)
        small = sum(tensor.nbytes for tensor in tensors.values()) <= MAX_SNAPSHOT_BYTES
        is_new = age.seconds >= MIN_AGE and all(_bucket(a) < _bucket(age) for a in self.ages)
        self._newest = (age, tensors) if small and is_new else None

    def packed(self) -> Tensors:
        """Compress the snapshots for a checkpoint, each only once."""
        self._packed = {
            key_of(age): pack(self._unpacked[age])
            if age in self._unpacked
            else self._packed[key_of(age)]
            for age in self.ages
        }
        self._unpacked.clear()
        return self._packed

    def _keep(self, age: SnapshotInfo, tensors: Tensors) -> None:
        self.ages, self._unpacked[age] = (*self.ages, age), tensors
        if len(self.ages) > MAX_AGES:
            # Drop the one that gained least on its predecessor.
            _gain, redundant = min((b.rating - a.rating, b) for a, b in pairwise(self.ages))
            self.ages = tuple(kept for kept in self.ages if kept != redundant)
            self._unpacked.pop(redundant, None)


def _bucket(age: SnapshotInfo) -> int:
    return math.floor(BUCKETS_PER_DECADE * math.log10(max(age.seconds, MIN_AGE)))
