"""Drives a run on its own thread: times it, rates it, checkpoints it, pauses it and stops it."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from othello_arena.evaluation.evaluator import Model
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.learning.trace import Trace
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.heatmap import move_heatmap
from othello_arena.learning.training.progress import Progress, Stage
from othello_arena.learning.training.rating_schedule import RatingSchedule, final_match_allowance
from othello_arena.learning.training.run import Run
from othello_arena.learning.training.target import claim_target
from othello_arena.players.trained import player_of
from othello_arena.storage.files import SaveError
from othello_arena.storage.log import explain

__all__ = ["Progress", "Runner", "Stage"]

CHECKPOINT_SECONDS = 20.0
SLOW_RATING = 0.5
"""Seconds. What was learned is saved before a rating this slow, and not only after it."""
RATING_GAMES = 24
"""Games against each opponent of the ladder, for a point on the curve."""
FINAL_RATING_GAMES = 100
MIN_GAMES_FOR_FINAL = 500
"""A shorter run would spend about as many games on that rating as on learning."""
MAX_MATCH_SLICE = 0.25
"""Seconds of milestone matches between two learning steps."""
SINGLE_STEP_GROWTH = 1.1
"""Single steps are rated whenever the rounds have grown by this factor."""


class Runner:
    """Controls a run. Only `join` waits. `listener` gets each Progress on the runner's thread."""

    def __init__(
        self, config: RunConfig, listener: Callable[[Progress], None] | None = None
    ) -> None:
        self.config = config
        self.progress = Progress()
        self._listener = listener
        self._stop = Cancel()
        self._paused = config.paused
        self._step_wanted = self._save_wanted = self._abandoned = False
        self._rating_seconds = 0.0
        """How long the last rating took."""
        self._overhead = 0.0
        """Seconds of the run that went into rating, milestone matches and checkpoints."""
        # Unlike an Event, this queue is safe to use from a signal handler.
        self._wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._main, name="training")

    def start(self) -> None:
        self._thread.start()

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = self._step_wanted = False
        self._wakeups.put(None)

    def step(self) -> None:
        """Pause, and take one smallest step. Only the step itself counts as training time."""
        self._paused = self._step_wanted = True
        self._wakeups.put(None)

    def save(self) -> None:
        """Rate and checkpoint the newest snapshot, or try a failed save again."""
        self._save_wanted = True
        self._wakeups.put(None)

    def stop(self) -> None:
        """End the run and keep the model."""
        self._stop.cancel()
        self._wakeups.put(None)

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
            with claim_target(self.config) as target:
                self._train_and_keep(Run(self.config, target, self._stop))
        except CancelledError:
            self._publish(stage=Stage.FINISHED)
        except BaseException as error:  # noqa: BLE001 - whatever it is, the user must hear of it
            self._publish(stage=Stage.FAILED, problem=explain(error))
        else:
            self._publish(stage=Stage.FAILED if self.progress.problem else Stage.FINISHED)

    def _train_and_keep(self, run: Run) -> None:
        run.warm_up(self._stop)
        try:
            self._train(run)
            brief = self._stop.cancelled or run.info.games < MIN_GAMES_FOR_FINAL
            self._rate(run, RATING_GAMES if brief else FINAL_RATING_GAMES)
            run.play_milestone_matches(final_match_allowance(self.progress.seconds))
            if run.info.kept_earlier:
                self._show(run, run.best)
            self._save_or_wait(run, run.save)
        except BaseException:
            self._save_or_wait(run, run.save_best_only)
            raise

    def _train(self, run: Run) -> None:
        self._rate(run, RATING_GAMES)
        self._try_to_save(run, run.save)
        saved_at = clock = time.perf_counter()
        schedule = RatingSchedule(run)
        while run.progress < 1 and not self._stop.cancelled:
            if self._paused:
                self._wait_while_paused(run)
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
                began = time.perf_counter()
                run.play_milestone_matches(min(schedule.match_allowance, MAX_MATCH_SLICE))
                schedule.spent_on_matches += time.perf_counter() - began
                if wanted or overdue:
                    self._try_to_save(run, run.save)
                    saved_at = time.perf_counter()
                stepped, clock = clock, _charge(run, clock)
                self._overhead += clock - stepped
            self._report(run, stage=Stage.RUNNING)

    def _wait_while_paused(self, run: Run) -> None:
        self._report(run, stage=Stage.PAUSED)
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
                    self._report(run, trace=trace, single_steps=count)
                self._save_wanted |= time.perf_counter() - saved_at > CHECKPOINT_SECONDS
            else:
                self._wakeups.get()

    def _single_step(self, run: Run) -> Trace:
        self._step_wanted, began = False, time.perf_counter()
        trace = run.step(self._stop, traced=True)
        _charge(run, began)
        if run.info.rounds >= SINGLE_STEP_GROWTH * run.info.curve[-1].rounds:
            self._rate(run, RATING_GAMES)
            run.play_milestone_matches(MAX_MATCH_SLICE)
        return trace

    def _rate(self, run: Run, games: int) -> None:
        if self._rating_seconds > SLOW_RATING:
            with suppress(SaveError):  # the next checkpoint reports it
                run.save()
        began = time.perf_counter()
        self._show(run, run.rate(games, Cancel()))  # a stop waits, since it saves what is rated
        self._rating_seconds = time.perf_counter() - began

    def _show(self, run: Run, snapshot: Model) -> None:
        game, method = self.config.game, self.config.method.name
        heatmap = move_heatmap(game, method, snapshot, Cancel())
        self._publish(info=run.info, player=player_of(game, method, snapshot), heatmap=heatmap)

    def _save_or_wait(self, run: Run, save: Callable[[], None]) -> None:
        """Hold the model in memory until it is saved, or the user gives it up."""
        while not self._try_to_save(run, save) and not self._abandoned:
            self._publish(stage=Stage.UNSAVED)
            while not self._save_wanted and not self._abandoned:
                self._wakeups.get()

    def _try_to_save(self, run: Run, save: Callable[[], None]) -> bool:
        self._save_wanted = False
        try:
            save()
        except SaveError as error:
            self._publish(info=run.info, problem=str(error))
            return False
        self._publish(info=run.info, path=run.path, saves=self.progress.saves + 1, problem=None)
        return True

    def _report(self, run: Run, **changes: Any) -> None:
        figures = self.progress.at(run.info, run.first, self._overhead)
        self._publish(figures, metrics=run.metrics, notice=run.notice, **changes)

    def _publish(self, base: Progress | None = None, **changes: Any) -> None:
        self.progress = replace(base or self.progress, **changes)
        if self._listener:
            self._listener(self.progress)


def _charge(run: Run, since: float) -> float:
    """Add the time since then to the run, and return the time now."""
    now = time.perf_counter()
    run.add_time(now - since)
    return now
