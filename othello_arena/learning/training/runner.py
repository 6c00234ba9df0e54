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
from othello_arena.learning.training.stopwatch import Stopwatch
from othello_arena.learning.training.target import claim_target
from othello_arena.players.ages import player_after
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
GAP_SECONDS_AFTER_STOP = 2.0
"""For filling the gaps between snapshots, while the user waits."""
INFANT_MATCH_SLICE = 0.01
PACE_SECONDS = 0.6
"""For each rating of a paced run's infancy."""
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
        self._paused, self._paced = config.paused, config.paced
        self._clock, self._saved_at = Stopwatch(time.perf_counter), 0.0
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

    def hurry(self) -> None:
        """Stop pacing the run."""
        self._paced = False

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
            self._publish(stage=Stage.FAILED, problem=explain(error), error=error)
        else:
            self._publish(stage=Stage.FAILED if self.progress.problem else Stage.FINISHED)

    def _train_and_keep(self, run: Run) -> None:
        run.warm_up(self._stop)
        try:
            self._train(run)
            if not run.goal_reached:
                brief = self._stop.cancelled or run.info.games < MIN_GAMES_FOR_FINAL
                self._rate(run, RATING_GAMES if brief else FINAL_RATING_GAMES)
            run.play_milestone_matches(final_match_allowance(self.progress.seconds))
            with Cancel().within(GAP_SECONDS_AFTER_STOP) as soon:
                run.fill_gaps(RATING_GAMES, soon if self._stop.cancelled else self._stop)
            if run.info.kept_earlier:
                self._show(run, run.best, run.info.kept.games)
            self._publish(info=run.info, paced=False)
            self._save_or_wait(run, run.save)
        except BaseException:
            self._save_or_wait(run, run.save_best_only)
            raise

    def _train(self, run: Run) -> None:
        self._rate(run, RATING_GAMES)
        self._try_to_save(run, run.save)
        schedule = RatingSchedule(run)
        self._linger(run)
        self._clock.restart()
        while run.progress < 1 and not self._stop.cancelled:
            if self._paused:
                self._wait_while_paused(run, schedule)
                self._clock.restart()
                continue
            try:
                run.step(self._stop, stop=schedule.next_stop)
            except CancelledError:
                break
            run.add_time(self._clock.lap())
            if run.progress < 1:
                self._between_steps(run, schedule)
                overhead = self._clock.lap()
                run.add_time(overhead)
                self._overhead += overhead
            self._report(run, stage=Stage.RUNNING)

    def _between_steps(self, run: Run, schedule: RatingSchedule) -> None:
        """Rate, play milestone matches and save, as each is due."""
        overdue = self.config.keep and time.perf_counter() - self._saved_at > CHECKPOINT_SECONDS
        wanted = self._save_wanted
        if run.in_infancy and (wanted or schedule.due):
            with self._clock.stopped():  # these ratings would take the whole of a short run
                self._rate(run, RATING_GAMES)
                run.play_milestone_matches(INFANT_MATCH_SLICE)
                self._linger(run)
        elif not run.in_infancy and (wanted or schedule.due or (overdue and schedule.affordable)):
            self._rate(run, RATING_GAMES)
            schedule.spent(self._rating_seconds)
        began = time.perf_counter()
        run.play_milestone_matches(min(schedule.match_allowance, MAX_MATCH_SLICE))
        schedule.spent_on_matches += time.perf_counter() - began
        if wanted or overdue:
            self._try_to_save(run, run.save)

    def _linger(self, run: Run) -> None:
        """In a paced run, let the newest rating be seen. The milestone matches use the time."""
        until = time.perf_counter() + PACE_SECONDS - self._rating_seconds
        while self._paced and run.in_infancy and run.progress < 1:
            self._report(run, stage=Stage.RUNNING)
            wanted = self._paused or self._save_wanted or self._stop.cancelled
            if wanted or time.perf_counter() >= until:
                break
            run.play_milestone_matches(INFANT_MATCH_SLICE)
            with suppress(queue.Empty):
                self._wakeups.get(timeout=INFANT_MATCH_SLICE)

    def _wait_while_paused(self, run: Run, schedule: RatingSchedule) -> None:
        self._report(run, stage=Stage.PAUSED)
        self._save_wanted = True
        while self._save_wanted or (self._paused and run.progress < 1 and not self._stop.cancelled):
            if self._save_wanted:
                if run.info.rounds > run.info.curve[-1].rounds:
                    self._rate(run, RATING_GAMES)
                self._try_to_save(run, run.save)
            elif self._step_wanted:
                with suppress(CancelledError):
                    trace = self._single_step(run, schedule)
                    count = self.progress.single_steps + 1
                    self._report(run, trace=trace, single_steps=count)
                self._save_wanted |= time.perf_counter() - self._saved_at > CHECKPOINT_SECONDS
            else:
                self._wakeups.get()

    def _single_step(self, run: Run, schedule: RatingSchedule) -> Trace:
        self._step_wanted = False
        self._clock.restart()
        trace = run.step(self._stop, traced=True, stop=schedule.next_stop)
        run.add_time(self._clock.lap())
        at_stop = run.info.rounds == schedule.next_stop
        if at_stop or run.info.rounds >= SINGLE_STEP_GROWTH * run.info.curve[-1].rounds:
            self._rate(run, RATING_GAMES)
            run.play_milestone_matches(MAX_MATCH_SLICE)
        return trace

    def _rate(self, run: Run, games: int) -> None:
        if self.config.keep and self._rating_seconds > SLOW_RATING:
            with suppress(SaveError):  # the next checkpoint reports it
                run.save()
        began = self._clock.elapsed
        snapshot = run.rate(games, Cancel())  # a stop waits, since it saves what is rated
        self._show(run, snapshot, run.info.games)
        self._rating_seconds = self._clock.elapsed - began  # which leaves out the listener

    def _show(self, run: Run, snapshot: Model, games: int) -> None:
        game, method = self.config.game, self.config.method.name
        heatmap = move_heatmap(game, method, snapshot, Cancel()) if self.config.keep else {}
        self._publish(
            info=run.info, player=player_after(run.info, snapshot, games), heatmap=heatmap
        )

    def _save_or_wait(self, run: Run, save: Callable[[], None]) -> None:
        """Hold the model in memory until it is saved, or the user gives it up."""
        while not self._try_to_save(run, save) and not self._abandoned:
            self._publish(stage=Stage.UNSAVED)
            while not self._save_wanted and not self._abandoned:
                self._wakeups.get()

    def _try_to_save(self, run: Run, save: Callable[[], None]) -> bool:
        self._save_wanted = False
        if not self.config.keep:
            return True
        try:
            save()
        except SaveError as error:
            self._publish(info=run.info, problem=str(error))
            return False
        finally:
            self._saved_at = time.perf_counter()
        self._publish(info=run.info, path=run.path, saves=self.progress.saves + 1, problem=None)
        return True

    def _report(self, run: Run, **changes: Any) -> None:
        figures = self.progress.at(run.info, run.first, self._overhead)
        paced = self._paced and run.in_infancy
        self._publish(figures, metrics=run.metrics, notice=run.notice, paced=paced, **changes)

    def _publish(self, base: Progress | None = None, **changes: Any) -> None:
        self.progress = replace(base or self.progress, **changes)
        if self._listener:
            with self._clock.stopped():
                self._listener(self.progress)
