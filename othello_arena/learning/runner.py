"""Drives a run on its own thread: times it, rates it, checkpoints it, pauses it and stops it."""

import queue
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.learning.picture import cell_worth
from othello_arena.learning.plan import Plan
from othello_arena.learning.rating_schedule import RatingSchedule
from othello_arena.learning.run import Run
from othello_arena.learning.trace import Trace
from othello_arena.players.player import Player
from othello_arena.players.trained import player_of
from othello_arena.storage.files import SaveError
from othello_arena.storage.log import explain
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_shelf import lock_for_training

CHECKPOINT_SECONDS = 20.0
SLOW_RATING = 0.5
"""Seconds. What was learned is saved before a rating this slow, and not only after it."""
RATING_GAMES = 24
"""Against each rung, for a point on the curve."""
FINAL_RATING_GAMES = 100
SINGLE_STEP_GROWTH = 1.1
"""Single steps are rated whenever the rounds have grown by this factor."""


class Stage(Enum):
    PREPARING = auto()
    RUNNING = auto()
    PAUSED = auto()
    UNSAVED = auto()
    """Training is over but saving failed. The runner waits for `save` or `abandon`."""
    FINISHED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Progress:
    stage: Stage = Stage.PREPARING
    info: ModelInfo | None = None
    """Counters and curve, from the end of PREPARING on."""
    path: Path | None = None
    fraction: float = 0.0
    seconds: float = 0.0
    """Since this runner's first learning step, less pauses."""
    seconds_left: float = 0.0
    games_a_second: float = 0.0
    rating_share: float = 0.0
    """How much of that time went into rating, the picture and checkpoints."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    player: Player | None = None
    """The newest snapshot."""
    picture: Mapping[int, float] = field(default_factory=dict)
    """How much that snapshot likes each cell, from -1 to 1."""
    saves: int = 0
    """Checkpoints written. From the first on, the registry has the opponent."""
    problem: str | None = None
    """Why the run failed, or why the last checkpoint could not be written."""
    single_steps: int = 0
    trace: Trace = ()
    """Of the last single step."""


class Runner:
    """No method but `join` waits. `listener` is called on the runner's thread with each event."""

    def __init__(self, plan: Plan, listener: Callable[[Progress], None] | None = None) -> None:
        self.plan = plan
        self.progress = Progress()
        self._listener = listener
        self._stop = Cancel()
        self._paused = plan.paused
        self._step_wanted = self._save_wanted = self._abandoned = False
        self._rating_seconds = 0.0
        # Unlike an Event, this queue is safe to use from a signal handler.
        self._pokes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._main, name="training")

    def start(self) -> None:
        self._thread.start()

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = self._step_wanted = False
        self._pokes.put(None)

    def step(self) -> None:
        """Pauses, and takes one smallest step. Only the step itself counts as training time."""
        self._paused = self._step_wanted = True
        self._pokes.put(None)

    def save(self) -> None:
        """Rates and checkpoints the newest snapshot, or tries a failed save again."""
        self._save_wanted = True
        self._pokes.put(None)

    def stop(self) -> None:
        """Ends the run and keeps the model."""
        self._stop.cancel()
        self._pokes.put(None)

    def abandon(self) -> None:
        """Like `stop`, but does not wait to try again if saving fails."""
        self._abandoned = True
        self.stop()

    def join(self, timeout: float | None = None) -> bool:
        """Whether the thread has ended."""
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _main(self) -> None:
        try:
            lock = lock_for_training(self.plan.game.id, self.plan.name)
            try:
                self._train_and_keep()
            finally:
                lock.release()
        except CancelledError:
            self._publish(stage=Stage.FINISHED)
        except BaseException as error:  # noqa: BLE001 - whatever it is, the user must hear of it
            self._publish(stage=Stage.FAILED, problem=explain(error))
        else:
            self._publish(stage=Stage.FAILED if self.progress.problem else Stage.FINISHED)

    def _train_and_keep(self) -> None:
        run = Run(self.plan)
        run.warm_up(self._stop)
        try:
            self._train(run)
            self._rate(run, RATING_GAMES if self._stop.cancelled else FINAL_RATING_GAMES)
            self._keep(run, run.save)
        except BaseException:
            self._keep(run, run.save_best_only)
            raise

    def _train(self, run: Run) -> None:
        first = run.info
        self._rate(run, RATING_GAMES)
        self._try_to_save(run, run.save)
        saved_at = clock = time.perf_counter()
        schedule, overhead = RatingSchedule(run), 0.0
        while run.progress < 1 and not self._stop.cancelled:
            if self._paused:
                self._rest(run, first, overhead)
                clock = time.perf_counter()
                continue
            try:
                run.step(self._stop)
            except CancelledError:
                break
            clock = _charge(run, clock)
            wanted, overdue = self._save_wanted, clock - saved_at > CHECKPOINT_SECONDS
            if run.progress < 1:
                if wanted or schedule.due or (overdue and schedule.affordable):
                    self._rate(run, RATING_GAMES)
                    schedule.spent(self._rating_seconds)
                if wanted or overdue:
                    self._try_to_save(run, run.save)
                    saved_at = time.perf_counter()
                stepped, clock = clock, _charge(run, clock)
                overhead += clock - stepped
            self._report(run, first, overhead, stage=Stage.RUNNING)

    def _rest(self, run: Run, first: ModelInfo, overhead: float) -> None:
        self._report(run, first, overhead, stage=Stage.PAUSED)
        self._save_wanted, saved_at = True, 0.0
        while self._save_wanted or (self._paused and run.progress < 1 and not self._stop.cancelled):
            if self._save_wanted:
                if run.info.rounds > run.info.curve[-1].rounds:
                    self._rate(run, RATING_GAMES)
                self._try_to_save(run, run.save)
                saved_at = time.perf_counter()
            elif self._step_wanted:
                with suppress(CancelledError):
                    trace, count = self._single_step(run), self.progress.single_steps + 1
                    self._report(run, first, overhead, trace=trace, single_steps=count)
                self._save_wanted |= time.perf_counter() - saved_at > CHECKPOINT_SECONDS
            else:
                self._pokes.get()

    def _single_step(self, run: Run) -> Trace:
        self._step_wanted, began = False, time.perf_counter()
        trace = run.step(self._stop, traced=True)
        _charge(run, began)
        if run.info.rounds >= SINGLE_STEP_GROWTH * run.info.curve[-1].rounds:
            self._rate(run, RATING_GAMES)
        return trace

    def _rate(self, run: Run, games: int) -> None:
        game, method, uninterrupted = self.plan.game, self.plan.method.name, Cancel()
        if self._rating_seconds > SLOW_RATING:
            with suppress(SaveError):  # the next checkpoint reports it
                run.save()
        began = time.perf_counter()
        snapshot = run.rate(games, uninterrupted)
        picture = cell_worth(game, method, snapshot, uninterrupted)
        self._rating_seconds = time.perf_counter() - began
        self._publish(info=run.info, player=player_of(game, method, snapshot), picture=picture)

    def _keep(self, run: Run, save: Callable[[], None]) -> None:
        """Holds the model in memory until it is saved, or the user gives it up."""
        while not self._try_to_save(run, save) and not self._abandoned:
            self._publish(stage=Stage.UNSAVED)
            while not self._save_wanted and not self._abandoned:
                self._pokes.get()

    def _try_to_save(self, run: Run, save: Callable[[], None]) -> bool:
        self._save_wanted = False
        try:
            save()
        except SaveError as error:
            self._publish(info=run.info, problem=str(error))
            return False
        self._publish(info=run.info, path=run.path, saves=self.progress.saves + 1, problem=None)
        return True

    def _report(self, run: Run, first: ModelInfo, overhead: float, **changes: Any) -> None:
        info = run.info
        seconds, rounds = info.seconds - first.seconds, info.rounds - first.rounds
        limits = []
        if info.planned_seconds:
            limits.append(info.planned_seconds - info.seconds)
        if info.planned_rounds:
            limits.append((info.planned_rounds - info.rounds) * seconds / max(rounds, 1))
        left = max(min(limits), 0.0)
        self._publish(
            info=info,
            fraction=seconds and seconds / (seconds + left),
            seconds=seconds,
            seconds_left=left,
            games_a_second=seconds and (info.games - first.games) / seconds,
            rating_share=seconds and overhead / seconds,
            metrics=run.metrics,
            **changes,
        )

    def _publish(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)
        if self._listener:
            self._listener(self.progress)


def _charge(run: Run, since: float) -> float:
    """Adds the time since then to the run. Returns the time now."""
    now = time.perf_counter()
    run.add_time(now - since)
    return now
