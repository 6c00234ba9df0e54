"""Keeps snapshots of a run, spaced by rating, so that it can be played at any strength it had."""

from collections.abc import Callable
from itertools import pairwise

from othello_arena.storage.model_file import MAX_AGES, CurvePoint, SnapshotInfo, Tensors
from othello_arena.storage.packing import pack, unpack
from othello_arena.storage.snapshots import MAX_SNAPSHOT_BYTES, key_of

NEWBORN = SnapshotInfo(0.0, 0.0, games=0, blend=0.0)
"""It moves at random, which is 0 on every game's scale."""
MAX_GAP = 250
SPACING = 150
"""Rating points between snapshots, where the run allows. It leaves room for errors of rating."""
MIN_GAIN = 40
MAX_NEW_BLENDS = 16


class SnapshotHistory:
    """Stored games refer to snapshots, so one that has weights is never dropped."""

    def __init__(self, ages: tuple[SnapshotInfo, ...], packed: Tensors) -> None:
        self.ages = tuple(age for age in ages if age.blend is not None or key_of(age) in packed)
        self.packed = packed
        self._previous: tuple[CurvePoint, Tensors] | None = None

    def offer(self, point: CurvePoint, tensors: Tensors) -> None:
        """Consider a rated snapshot. It is kept if the next one would leave too wide a gap."""
        highest = max((age.rating for age in self.ages), default=0.0)
        needed = point.rating > highest + SPACING
        if self._previous and needed and self._previous[0].rating > highest + MIN_GAIN:
            self._keep(*self._previous)
        self._previous = (point, tensors) if point.games and _fits(tensors) else None

    def resume(self, kept: CurvePoint, tensors: Tensors) -> None:
        """Keep the model's present weights if blends need them, since they are about to change."""
        if self.ages and self.ages[-1].blend and _fits(tensors):
            self._keep(kept, tensors)
        while self.ages and self.ages[-1].blend:
            self.ages = self.ages[:-1]

    def weights_of(self, age: SnapshotInfo) -> Tensors:
        return unpack(self.packed[key_of(age)], MAX_SNAPSHOT_BYTES)

    def fill_gaps(self, kept: CurvePoint, rate: Callable[[SnapshotInfo], float]) -> None:
        """Bisect each gap of over MAX_GAP with blends of the snapshots on either side of it."""
        for _blend in range(min(MAX_NEW_BLENDS, MAX_AGES - 1 - len(self.ages))):
            chain = (*self.ages, SnapshotInfo(kept.seconds, kept.rating, kept.games))
            gaps = (_between(a, b) for a, b in pairwise(chain) if b.rating - a.rating > MAX_GAP)
            if (age := next(filter(None, gaps), None)) is None:
                return
            self.ages = tuple(sorted((*self.ages, age._replace(rating=rate(age)))))

    def _keep(self, point: CurvePoint, tensors: Tensors) -> None:
        age = SnapshotInfo(_rounded(point.seconds), point.rating, point.games)
        if len(self.ages) < MAX_AGES and all(old.seconds < age.seconds for old in self.ages):
            self.ages, self.packed[key_of(age)] = (*self.ages, age), pack(tensors)


def _between(earlier: SnapshotInfo, later: SnapshotInfo) -> SnapshotInfo | None:
    """Return the blend halfway, with a guessed rating, or None if no time lies between them."""
    seconds = _rounded((earlier.seconds + later.seconds) / 2)
    if not earlier.seconds < seconds < _rounded(later.seconds):
        return None
    known = earlier.games is not None and later.games is not None
    games = ((earlier.games or 0) + (later.games or 0) + 1) // 2 if known else None
    share = ((earlier.blend or 0) + (later.blend or 1)) / 2
    return SnapshotInfo(seconds, (earlier.rating + later.rating) / 2, games, share)


def _rounded(seconds: float) -> float:
    return float(f"{seconds:.4g}")


def _fits(tensors: Tensors) -> bool:
    return sum(tensor.nbytes for tensor in tensors.values()) <= MAX_SNAPSHOT_BYTES
