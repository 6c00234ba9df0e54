"""One model's training: its learner, counters, curve and kept snapshot, and their file."""

import time
from contextlib import suppress
from functools import cache, partial

import numpy as np
from msgspec.structs import replace

from othello_arena.arena.ladder import Ladder
from othello_arena.evaluation.evaluator import Model, is_finite, validate_tensor
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.learning.learner import MAX_ROUNDS, DivergedError, Metrics, StepContext
from othello_arena.learning.trace import Trace
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.discoveries import new_discoveries, probes
from othello_arena.learning.training.goal import is_reached, rating_near
from othello_arena.learning.training.milestones import MilestoneMatches
from othello_arena.learning.training.plan import planned
from othello_arena.learning.training.snapshots import SnapshotHistory
from othello_arena.learning.training.target import Target
from othello_arena.players.ages import player_after, player_at
from othello_arena.players.player import Player
from othello_arena.players.trained import load_model, player_of
from othello_arena.storage.model_file import (
    MAX_METRIC,
    CurvePoint,
    ModelFileError,
    ModelInfo,
    SnapshotInfo,
    Tensors,
    read_tensors,
    reading,
    write_model,
)
from othello_arena.storage.model_store import own_models

MAX_CURVE_POINTS = 400
CONFIDENCE_SIGMAS = 2.0
"""Standard errors by which a rating may be off before a difference counts as real."""


class Run:
    """A run's state. The caller has claimed the target, and keeps the time."""

    def __init__(self, config: RunConfig, target: Target, stop: Cancel | None = None) -> None:
        """`stop` ends the milestone matches, which go on from one call to the next."""
        self._config = config
        self.path, earlier = target.path, target.earlier
        self._settings = settings = config.settings(earlier.settings if earlier else None)
        self.info = planned(config, settings, target)
        self.first = self.info
        """As it was before this run's first step."""
        self.metrics: Metrics = {}
        self.notice: str | None = None
        self.goal_reached = False
        self._rng = np.random.default_rng(self.info.seed)
        self._learner = config.method.create(config.game, settings, self._rng)
        self._ladder = Ladder(config.game)
        self._matches = MilestoneMatches(
            config.game, self.info.seed, self.info.milestones, stop or Cancel()
        )
        untrained = self._learner.snapshot()
        self._initial_weights: Tensors | None = untrained.tensors()
        """None once a snapshot has differed from them."""
        self.best: Model = load_model(self.path) if earlier else untrained
        """The kept snapshot: the newest that was not clearly worse than an earlier one."""
        self._snapshots = SnapshotHistory(
            self.info.ages, read_tensors(self.path, "age") if earlier else {}
        )
        if earlier:
            self._restore(read_tensors(self.path, "state"))
            self._snapshots.resume(earlier.kept, self.best.tensors())
            self.info = replace(self.info, ages=self._snapshots.ages)

    @property
    def progress(self) -> float:
        info = self.info
        by_time = info.seconds / info.planned_seconds if info.planned_seconds else 0.0
        by_count = info.rounds / info.planned_rounds if info.planned_rounds else 0.0
        return min(max(by_time, by_count), 1.0)

    @property
    def in_infancy(self) -> bool:
        """Whether the next rating is one of its infancy."""
        return bool(self.info.curve) and self.info.curve[-1].rounds < self.info.infancy

    def add_time(self, seconds: float) -> None:
        self.info = replace(self.info, seconds=self.info.seconds + seconds)

    def warm_up(self, cancel: Cancel) -> None:
        """Compile and import all that training needs, on a spare learner."""
        game, method, rng = self._config.game, self._config.method, np.random.default_rng(0)
        method.create(game, self._settings, rng).step(StepContext(0.0, 0, 1, rng, cancel))
        player = player_of(game, method.name, self.best)
        self._ladder.rate(player, 0.0, 2, rng, cancel)
        if self._config.keep:
            self._matches.warm_up()
            probes(game)

    def step(self, cancel: Cancel, traced: bool = False, stop: int | None = None) -> Trace:
        """Take one step, which does not go past a total of `stop` rounds."""
        info = self.info
        ends = (end - info.rounds for end in (info.planned_rounds, stop) if end)
        left = max(min(ends, default=MAX_ROUNDS), 1)
        step = self._learner.step(
            StepContext(self.progress, info.rounds, left, self._rng, cancel, traced)
        )
        if not all(abs(value) <= MAX_METRIC for value in step.metrics.values()):
            raise DivergedError
        self.metrics = {name: float(value) for name, value in step.metrics.items()}
        self.notice = step.notice
        self.info = replace(info, rounds=info.rounds + step.rounds, games=info.games + step.games)
        return step.trace

    def rate(self, games: int, cancel: Cancel) -> Model:
        """Add a point to the curve, and return the snapshot that it rated."""
        info, snapshot = self.info, self._learner.snapshot()
        tensors = snapshot.tensors()
        _require_finite(tensors)
        player = player_after(info, snapshot, info.games)
        # Rating has its own generator, so that when it happens does not change what is learned.
        rng = np.random.default_rng([info.seed, info.rounds])
        guess = info.curve[-1].rating if info.curve else 0.0
        rate = partial(self._ladder.rate, player, guess, rng=rng, cancel=cancel)
        goal = info.planned_rating if info.rounds > self.first.rounds else None
        if goal is None:
            rating, error = self._ladder.rate(player, guess, games, rng, cancel)
        else:
            rating, error = rating_near(goal, rate, games)
            self.goal_reached = is_reached(rating, goal)

        proven = max((p.rating - CONFIDENCE_SIGMAS * p.error for p in info.curve), default=-np.inf)
        point = CurvePoint(info.seconds, info.games, info.rounds, rating, error, self.metrics)
        if rating + CONFIDENCE_SIGMAS * error >= proven or self.goal_reached:
            self.best, info = snapshot, replace(info, rating=rating)
            if self._config.keep and self._has_learned(tensors):
                self._matches.challenge(player, point)
                found = new_discoveries(info, player, point)
                info = replace(info, discoveries=(*info.discoveries, *found))
        if self.goal_reached:
            info = replace(info, planned_seconds=0.0, planned_rounds=info.rounds)
        if self._config.keep:
            self._snapshots.offer(point, tensors)
        self.info = replace(info, curve=(*_thinned(info), point), ages=self._snapshots.ages)
        return snapshot

    def fill_gaps(self, games: int, cancel: Cancel) -> None:
        """Add blends where snapshots lie far apart. Call it only once the kept model is final."""
        info, history, config = self.info, self._snapshots, self._config
        rng = np.random.default_rng([info.seed, info.rounds])

        @cache
        def with_weights(age: SnapshotInfo | None) -> Player:
            if age is None:
                return player_after(info, self.best, info.kept.games)
            with reading(self.path):
                model = config.method.read_model(config.game, history.weights_of(age))
            return player_after(info, model, age.games)

        def rate(age: SnapshotInfo) -> float:
            player = player_at(info, age, with_weights)
            return self._ladder.rate(player, age.rating, games, rng, cancel).value

        with suppress(CancelledError, ModelFileError):  # a damaged snapshot must not fail the run
            history.fill_gaps(info.kept, rate)
        self.info = replace(info, ages=history.ages)

    def play_milestone_matches(self, seconds: float) -> None:
        """Go on with the matches that the ratings began, for about that long at most."""
        if reached := self._matches.play(seconds):
            self.info = replace(self.info, milestones=(*self.info.milestones, *reached))

    def _has_learned(self, tensors: Tensors) -> bool:
        """Whether the weights have changed. A learner may play many games before it updates."""
        initial = self._initial_weights
        if initial is not None and not all(
            np.array_equal(tensor, initial.get(name, ())) for name, tensor in tensors.items()
        ):
            self._initial_weights = None
        return self._initial_weights is None

    def save(self) -> None:
        state = self._learner.state() | {"rng": _generator_words(self._rng)}
        _require_finite(state)
        self._write(state)

    def save_best_only(self) -> None:
        """Save the kept snapshot with the last checkpoint, since a failed learner is unsound."""
        self._write(read_tensors(self.path, "state") if self.path.exists() else {})

    def _write(self, state: Tensors) -> None:
        info, is_new = replace(self.info, saved_at=time.time()), not self.path.exists()
        write_model(self.path, info, self.best.tensors(), state, self._snapshots.packed)
        if is_new:
            own_models()  # enters it in the index, ahead of any namesake that arrives later

    def _restore(self, state: Tensors) -> None:
        try:
            self._learner.restore(state)
            _set_generator(self._rng, validate_tensor(state, "rng", np.uint64, (6,)))
        except ValueError as error:
            reason = _("it cannot be trained further with these settings ({cause})")
            raise ModelFileError(self.path, reason.format(cause=error)) from error


def _thinned(info: ModelInfo) -> tuple[CurvePoint, ...]:
    """Halve a long curve, sparing the kept snapshot's point and the highest lower bound."""
    curve, kept = info.curve, info.kept
    if len(curve) < MAX_CURVE_POINTS:
        return curve
    peak = max(curve, key=lambda point: point.rating - CONFIDENCE_SIGMAS * point.error)
    return tuple(
        point for index, point in enumerate(curve) if index % 2 == 0 or point in (peak, kept)
    )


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
