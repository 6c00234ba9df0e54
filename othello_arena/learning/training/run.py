"""One model's training: its learner, counters, curve and best snapshot, and the file for them."""

import secrets
import time

import msgspec
import numpy as np
from msgspec.structs import replace

from othello_arena.arena.ladder import Ladder
from othello_arena.evaluation.evaluator import Model, is_finite, validate_tensor
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import MAX_ROUNDS, DivergedError, Metrics, StepContext
from othello_arena.learning.trace import Trace
from othello_arena.learning.training.config import DEFAULT_SECONDS, RunConfig
from othello_arena.learning.training.snapshots import SnapshotHistory
from othello_arena.learning.training.target import Target
from othello_arena.players.trained import load_model, player_of
from othello_arena.settings import Settings
from othello_arena.storage.ids import Id
from othello_arena.storage.model_file import (
    MAX_METRIC,
    CurvePoint,
    ModelFileError,
    ModelInfo,
    Tensors,
    read_tensors,
    write_model,
)
from othello_arena.storage.model_store import own_models
from othello_arena.storage.names import checked_name

MAX_CURVE_POINTS = 400
CONFIDENCE_SIGMAS = 2.0
"""Standard errors by which a rating may be off before a difference counts as real."""


class Run:
    """The caller has claimed the target, and keeps the time."""

    def __init__(self, config: RunConfig, target: Target) -> None:
        self._config = config
        id, self.path, earlier = target
        self._settings = settings = config.settings(earlier.settings if earlier else None)
        self.info = _planned(config, settings, id, earlier)
        self.first = self.info
        """As it was before this run's first step."""
        self.metrics: Metrics = {}
        self._rng = np.random.default_rng(self.info.seed)
        self._learner = config.method.create(config.game, settings, self._rng)
        self._ladder = Ladder(config.game)
        self.best: Model = load_model(self.path) if earlier else self._learner.snapshot()
        """The newest snapshot that was not clearly worse than an earlier one."""
        self._snapshots = SnapshotHistory(
            self.info.ages, read_tensors(self.path, "age") if earlier else {}
        )
        if earlier:
            self._restore(read_tensors(self.path, "state"))

    @property
    def progress(self) -> float:
        info = self.info
        by_time = info.seconds / info.planned_seconds if info.planned_seconds else 0.0
        by_count = info.rounds / info.planned_rounds if info.planned_rounds else 0.0
        return min(max(by_time, by_count), 1.0)

    def add_time(self, seconds: float) -> None:
        self.info = replace(self.info, seconds=self.info.seconds + seconds)

    def warm_up(self, cancel: Cancel) -> None:
        """Compiles and imports all that training needs, on a spare learner."""
        game, method, rng = self._config.game, self._config.method, np.random.default_rng(0)
        method.create(game, self._settings, rng).step(StepContext(0.0, 0, 1, rng, cancel))
        player = player_of(game, method.name, self.best)
        self._ladder.rate(player, 0.0, 2, rng, cancel)

    def step(self, cancel: Cancel, traced: bool = False) -> Trace:
        info = self.info
        left = info.planned_rounds - info.rounds if info.planned_rounds else MAX_ROUNDS
        step = self._learner.step(
            StepContext(self.progress, info.rounds, left, self._rng, cancel, traced)
        )
        if not all(abs(value) <= MAX_METRIC for value in step.metrics.values()):
            raise DivergedError
        self.metrics = {name: float(value) for name, value in step.metrics.items()}
        self.info = replace(info, rounds=info.rounds + step.rounds, games=info.games + step.games)
        return step.trace

    def rate(self, games: int, cancel: Cancel) -> Model:
        """Adds a point to the curve. Returns the snapshot that it rated."""
        info, snapshot = self.info, self._learner.snapshot()
        tensors = snapshot.tensors()
        _require_finite(tensors)
        player = player_of(self._config.game, info.method, snapshot)
        # Rating has its own generator, so that when it happens does not change what is learned.
        rng = np.random.default_rng([info.seed, info.rounds])
        guess = info.curve[-1].rating if info.curve else 0.0
        rating, error = self._ladder.rate(player, guess, games, rng, cancel)

        proven = max((p.rating - CONFIDENCE_SIGMAS * p.error for p in info.curve), default=-np.inf)
        if rating + CONFIDENCE_SIGMAS * error >= proven:
            self.best, info = snapshot, replace(info, rating=rating)
        point = CurvePoint(info.seconds, info.games, info.rounds, rating, error, self.metrics)
        self._snapshots.offer(info.seconds, rating, tensors)
        self.info = replace(info, curve=(*_thinned(info.curve), point), ages=self._snapshots.ages)
        return snapshot

    def save(self) -> None:
        state = self._learner.state() | {"rng": _generator_words(self._rng)}
        _require_finite(state)
        self._write(state)

    def save_best_only(self) -> None:
        """After a failure: the learner cannot be trusted, so its last checkpoint stays."""
        self._write(read_tensors(self.path, "state") if self.path.exists() else {})

    def _write(self, state: Tensors) -> None:
        info, is_new = replace(self.info, saved_at=time.time()), not self.path.exists()
        write_model(self.path, info, self.best.tensors(), state, self._snapshots.packed())
        if is_new:
            own_models()  # enters it in the index, ahead of any namesake that arrives later

    def _restore(self, state: Tensors) -> None:
        try:
            self._learner.restore(state)
            _set_generator(self._rng, validate_tensor(state, "rng", np.uint64, (6,)))
        except ValueError as error:
            reason = _("it cannot be trained further with these settings ({cause})")
            raise ModelFileError(self.path, reason.format(cause=error)) from error


def _planned(config: RunConfig, settings: Settings, id: Id, earlier: ModelInfo | None) -> ModelInfo:
    values = msgspec.structs.asdict(settings)
    info = earlier or ModelInfo(
        id=id,
        name=checked_name(config.name),
        game=config.game.id,
        method=config.method.name,
        settings=values,
        seed=secrets.randbelow(2**32) if config.seed is None else config.seed,
    )
    info = replace(info, settings=values)
    seconds, rounds = config.seconds, values[config.method.rounds]
    if not seconds and not rounds:
        if earlier and earlier.interrupted and (earlier.planned_seconds or earlier.planned_rounds):
            return info
        seconds = DEFAULT_SECONDS
    return replace(
        info,
        planned_seconds=info.seconds + seconds if seconds else 0.0,
        planned_rounds=info.rounds + rounds if rounds else 0,
    )


def _thinned(curve: tuple[CurvePoint, ...]) -> tuple[CurvePoint, ...]:
    """Halves a curve that has grown long, keeping the point that proves the most."""
    if len(curve) < MAX_CURVE_POINTS:
        return curve
    peak = max(curve, key=lambda point: point.rating - CONFIDENCE_SIGMAS * point.error)
    return tuple(point for index, point in enumerate(curve) if index % 2 == 0 or point is peak)


def _require_finite(tensors: Tensors) -> None:
    if not all(map(is_finite, tensors.values())):
        raise DivergedError


def _generator_words(rng: np.random.Generator) -> np.ndarray:
    state = rng.bit_generator.state
    wide = (*divmod(state["state"]["state"], 2**64), *divmod(state["state"]["inc"], 2**64))
    return np.array([*wide, state["has_uint32"], state["uinteger"]], np.uint64)


def _set_generator(rng: np.random.Generator, words: np.ndarray) -> None:
    state_high, state_low, inc_high, inc_low, has_spare, spare = words.tolist()
    rng.bit_generator.state = {
        "bit_generator": "PCG64",
        "state": {"state": state_high << 64 | state_low, "inc": inc_high << 64 | inc_low | 1},
        "has_uint32": has_spare & 1,
        "uinteger": spare & 0xFFFFFFFF,
    }
