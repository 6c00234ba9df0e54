"""Runs an experiment's trials side by side in worker processes."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial

import psutil
from msgspec.structs import astuple, replace

from othello_arena.errors import UserError
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import thread_count
from othello_arena.lab import finished_runs
from othello_arena.lab.experiment import Experiment, Trial
from othello_arena.lab.measures import usual_test_games
from othello_arena.lab.results import Results
from othello_arena.lab.trial import Curve, Point, rehearse, run_trial
from othello_arena.lab.worker import Worker
from othello_arena.learning.training.config import RunConfig
from othello_arena.players.entry import PlayerEntry
from othello_arena.players.registry import SCRIPT_PLAYERS, read_spec
from othello_arena.storage.files import SaveError
from othello_arena.storage.names import name_key

POLL_SECONDS = 0.05
WORKER_BYTES = 512 * 2**20
"""About what a worker needs once it has loaded torch."""


class Sweep:
    """`results` may be read from any thread while `run` goes on."""

    def __init__(
        self, experiment: Experiment, jobs: int = 0, resume: bool = True, background: bool = False
    ) -> None:
        """`jobs` is the most runs at a time, where 0 fills every core."""
        self.results = Results(experiment)
        self.recalled = 0
        """How many runs had been done before."""
        self.unsaved: str | None = None
        """Why a finished run could not be kept for resuming."""
        self._experiment, self._jobs = experiment, jobs
        self._resume, self._background = resume, background
        self._test_games = experiment.test_games or usual_test_games(experiment.method)
        self._keys: dict[Trial, str | None] = {}
        self._lock, self._own = threading.Lock(), threading.local()
        self._workers: list[Worker] = []
        self._stopping = False

    def run(self, cancel: Cancel, changed: Callable[[], object] = lambda: None) -> None:
        """Return when all is done or cancelled. `changed` is called on this thread meanwhile.

        Raises UserError before any training if a variant's learner cannot be made. A run that
        fails later has a `problem`, and the others go on.
        """
        waiting = self._recall(cancel)
        changed()
        firsts = list({trial.variant: trial for trial in waiting}.values())
        with ExitStack() as self._cleanup, ThreadPoolExecutor(self._width(waiting)) as pool:
            try:
                for work, trials in ((self._rehearse, firsts), (self._train, waiting)):
                    pending = {pool.submit(work, one) for one in trials if not cancel.cancelled}
                    while pending and not cancel.cancelled:
                        done, pending = wait(pending, POLL_SECONDS, FIRST_EXCEPTION)
                        for future in done:
                            future.result()
                        changed()
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                with self._lock:
                    self._stopping = True
                    for worker in self._workers:
                        worker.kill()

    def _recall(self, cancel: Cancel) -> list[Trial]:
        """Take in the runs that were finished before, and return the others."""
        finished_runs.forget_oldest()
        curves = {}
        for trial in self._experiment.trials:
            if cancel.cancelled:
                break
            key = finished_runs.run_key(self._experiment.config(trial), self._test_games)
            self._keys[trial] = key
            if key and self._resume and (curve := finished_runs.recall(key)):
                curves[trial] = curve
        self.results, self.recalled = Results(self._experiment, curves), len(curves)
        return [trial for trial in self._keys if trial not in curves]

    def _width(self, trials: list[Trial]) -> int:
        """As many runs at a time as the cores and the free memory allow."""
        wanted = (
            self._experiment.variants[one.variant].changes.get("threads", 1) for one in trials
        )
        threads = max((thread_count(int(str(count))) for count in wanted), default=1)
        room = psutil.virtual_memory().available // WORKER_BYTES
        return self._jobs or max(1, min(thread_count(0) // threads, room))

    def _worker(self) -> Worker:
        """Return this thread's process. One that has died is replaced."""
        with self._lock:
            if self._stopping:
                raise UserError("stopped")
            worker: Worker | None = getattr(self._own, "worker", None)
            if not (worker and worker.alive):
                worker = self._own.worker = self._cleanup.enter_context(Worker(self._background))
                self._workers.append(worker)
            return worker

    def _rehearse(self, trial: Trial) -> None:
        config = self._experiment.config(trial)
        self._worker().call(partial(rehearse, config, _script_players(config)))

    def _train(self, trial: Trial) -> None:
        config, curve = self._experiment.config(trial), Curve()

        def receive(point: Point) -> None:
            nonlocal curve
            curve = Curve((*curve.points, point))
            self._publish(trial, curve)

        job = partial(run_trial, config, _script_players(config), self._test_games)
        try:
            diverged = self._worker().call(job, receive)
        except UserError as error:
            if not self._stopping:
                self._publish(trial, replace(curve, finished=True, problem=str(error)))
            return
        curve = replace(curve, finished=True, diverged=diverged)
        # A file that the settings name may have changed since the experiment began.
        if (key := self._keys[trial]) and key == finished_runs.run_key(config, self._test_games):
            try:
                finished_runs.remember(key, curve)
            except SaveError as error:
                self.unsaved = str(error)
        self._publish(trial, curve)

    def _publish(self, trial: Trial, curve: Curve) -> None:
        with self._lock:
            self.results = Results(self._experiment, {**self.results.curves, trial: curve})


def _script_players(config: RunConfig) -> dict[str, PlayerEntry]:
    """Those that the settings name, which a worker would not know."""
    names = {name_key(read_spec(str(value))[0]) for value in astuple(config.settings())}
    return {name: entry for name, entry in SCRIPT_PLAYERS.items() if name in names}
