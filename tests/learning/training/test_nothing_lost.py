"""Training under signals, kills, full disks, rivals and divergence."""

import dataclasses
import gc
import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import numpy as np
import pytest

from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import get_method
from othello_arena.learning.patterns.learner import PatternLearner
from othello_arena.learning.training import run as run_module
from othello_arena.learning.training import runner as runner_module
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.run import Run
from othello_arena.learning.training.runner import Runner, Stage
from othello_arena.learning.training.target import claim_target
from othello_arena.storage.log import log_path
from othello_arena.storage.model_file import read_info, read_tensors
from othello_arena.storage.model_store import models_directory
from tests.players.own_models import path_of
from tests.processes import (
    PATIENCE,
    posix_only,
    python,
    read_only,
    run_python,
    send_signal,
    signal_case,
)

GAME = GAMES["connect3"]
TRAIN = ("train", "patterns", "--game", GAME.id, "--threads", "1", "--json")
LAUNCH = """
import sys
from othello_arena import __main__
from othello_arena.learning.training import runner
{change}
__main__.main()
"""


def path():
    return path_of(GAME.id, "mine")


def config(learner=PatternLearner, games=0, **options):
    method = dataclasses.replace(get_method("patterns"), create=learner)
    return RunConfig(
        method, GAME, "mine", changes={"games": games, "threads": 1}, seed=1, **options
    )


def new_run():
    with claim_target(config()) as target:
        return Run(config(), target)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def running(config, listener=None):
    runner = Runner(config, listener)
    runner.start()
    try:
        yield runner
    finally:
        runner.abandon()
        runner.join()


def train(config, listener=None):
    with running(config, listener) as runner:
        assert runner.join(PATIENCE)
    return runner.progress


@contextmanager
def training_elsewhere(change="", **options):
    command = (*TRAIN, "--name", "mine", "--seconds", 600)
    with python("-c", LAUNCH.format(change=change), *command, **options) as process:
        wait_until(lambda: path() or process.poll() is not None)
        yield process


@pytest.mark.parametrize("name", [*map(signal_case, ("SIGINT", "SIGTERM", "SIGHUP"))])
def test_a_signal_saves_all_that_was_learned(name):
    number = getattr(signal, name)
    tell_steps = """
import signal
if hasattr(signal, "SIGHUP"): signal.signal(signal.SIGHUP, signal.SIG_DFL)
step = runner.Run.step
runner.Run.step = lambda run, *a, **k: (step(run, *a, **k), print(run.info.games, flush=True))
"""
    with training_elsewhere(tell_steps) as process:
        learned = int(process.stdout.readline())
        send_signal(process, name)
        closing = json.loads(process.stdout.read().splitlines()[-1])
        assert process.wait() == 128 + number
    info = read_info(path())
    assert info.games == closing["games"] >= learned > 0
    assert info.interrupted


def test_one_copy_trains_a_model_and_after_a_kill_another_resumes_it(cli):
    with training_elsewhere("runner.CHECKPOINT_SECONDS = 0.05") as process:
        for resume in ([], ["--resume"]):
            status, _output, errors = cli(*TRAIN, "--name", "MINE", *resume)
            assert (status, errors) == (1, "Error: 'MINE' is being trained right now.\n")
        wait_until(lambda: read_info(path()).games > 0)
        process.kill()
    killed = read_info(path())
    assert killed.interrupted
    assert cli(*TRAIN, "--name", "mine", "--resume", "--games", 100)[0] == 0
    resumed = read_info(path())
    assert resumed.games == killed.games + 100
    assert resumed.seconds > killed.seconds
    assert resumed.curve[: len(killed.curve)] == killed.curve


def test_a_stopped_and_resumed_run_learns_exactly_what_an_unbroken_one_does():
    train(config(games=4096))
    unbroken = read_tensors(path(), "state")
    path().unlink()

    runner = Runner(config(games=4096), lambda event: event.fraction > 0.2 and runner.stop())
    runner.start()
    runner.join()
    assert 0 < read_info(path()).games < 4096
    assert train(config(resume=True)).info.games == 4096
    np.testing.assert_equal(read_tensors(path(), "state"), unbroken)


@pytest.mark.parametrize("rating_seconds", [0.1, 14.0, 28.0])
def test_checkpoints_are_under_30_seconds_apart_however_slow_rating_is(monkeypatch, rating_seconds):
    clock, saves, ratings = [0.0], [], []

    def taking(seconds, action, times):
        def timed(*arguments, **_options):
            clock[0] += seconds
            times.append(clock[0])
            return action(*arguments)

        return timed

    monkeypatch.setattr(runner_module, "time", SimpleNamespace(perf_counter=lambda: clock[0]))
    monkeypatch.setattr(Run, "step", taking(1.0, lambda *_: None, []))
    monkeypatch.setattr(Run, "rate", taking(rating_seconds, lambda run, *_: run.best, ratings))
    monkeypatch.setattr(Run, "save", taking(0.0, lambda _: None, saves))
    grown_up = dataclasses.replace(get_method("patterns"), infancy=0)
    assert train(dataclasses.replace(config(seconds=2000), method=grown_up)).stage is Stage.FINISHED
    assert saves[-1] >= 2000
    assert np.diff(saves).max() <= 30
    assert len(ratings) * rating_seconds < 0.1 * 2000


def failing(fault):
    """A learner that learns for three steps, and then goes wrong."""

    class Failing(PatternLearner):
        def step(self, context):
            return (
                super().step(context)
                if context.rounds < 1536
                else fault(self, super().step(context))
            )

    return Failing


def poison(learner, step):
    sound = learner.state()
    learner.state = lambda: {name: np.full(part.shape, np.nan) for name, part in sound.items()}
    return step


def crash(_learner, _step):
    raise SystemExit("not even an Exception")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda _, step: step._replace(metrics={"error": np.nan}), "diverged"),
        (lambda _, step: step._replace(metrics={"error": 1e30}), "diverged"),
        (poison, "diverged"),
        (crash, "othello-arena.log"),
    ],
    ids=["NaN loss", "huge loss", "NaN weights", "bug"],
)
def test_a_run_that_fails_keeps_its_last_good_model_and_can_be_resumed(fault, message):
    progress = train(config(failing(fault), games=2048))
    assert progress.stage is Stage.FAILED
    assert message in progress.problem
    assert log_path().exists() == (fault is crash)
    assert read_tensors(path(), "model")["weights"].any()
    assert all(np.isfinite(part).all() for part in read_tensors(path(), "state").values())
    assert train(config(games=10, resume=True)).stage is Stage.FINISHED


def test_a_run_that_gets_worse_keeps_the_best_model():
    class Forgetful(PatternLearner):
        def snapshot(self):
            learned = super().snapshot()
            return learned._replace(weights=np.zeros_like(learned.weights))

    train(config(games=8192))
    best, rating = read_tensors(path(), "model"), read_info(path()).rating
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run_module.Ladder, "rate", lambda *_: (rating - 500, 50.0))
        info = train(config(Forgetful, games=512, resume=True)).info
    assert (info.rating, info.curve[-1].rating) == (rating, rating - 500)
    np.testing.assert_equal(read_tensors(path(), "model"), best)
    assert (info.kept_earlier, info.kept.games, info.games) == (True, 8192, 8192 + 512)


def test_a_model_that_cannot_be_saved_waits_in_memory_for_another_try(home):
    home.mkdir()
    models_directory().write_text("a file where the folder should be")
    with running(config(games=1024)) as runner:
        wait_until(lambda: runner.progress.stage is Stage.UNSAVED)
        assert str(models_directory()) in runner.progress.problem
        models_directory().unlink()
        runner.save()
        assert runner.join(PATIENCE)
    assert (runner.progress.stage, runner.progress.problem) == (Stage.FINISHED, None)
    assert read_info(path()).games == 1024


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
@pytest.mark.parametrize("answer", ["yes", "Ctrl-C"])
def test_the_command_line_asks_to_try_again_on_a_full_disk(answer):
    import resource

    keyboard, terminal = os.openpty()
    with training_elsewhere(stdin=terminal) as process:
        limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, limits[1]))
        process.send_signal(signal.SIGINT)
        asked = ""
        while "Try again?" not in asked:
            asked += process.stderr.read(1) or pytest.fail(asked)
        assert "File too large" in asked
        old = read_info(path())
        if answer == "yes":
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
            os.write(keyboard, b"y\n")
        for _press in range(20 if answer == "Ctrl-C" else 0):
            process.send_signal(signal.SIGINT)  # one may land just before it starts to listen
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
        assert process.wait(PATIENCE) in (128 + signal.SIGINT, -signal.SIGINT)
    os.close(keyboard)
    os.close(terminal)
    assert (read_info(path()).saved_at > old.saved_at) == (answer == "yes")


@posix_only
def test_a_read_only_data_directory_is_refused_before_any_training(home):
    home.mkdir()
    with read_only(home):
        status, _output, errors = run_python("-m", "othello_arena", *TRAIN, "--name", "mine")
    assert (status, errors) == (1, f"Error: Could not save to {home}/locks: Permission denied.\n")


def test_training_works_without_standard_streams():
    windowed = LAUNCH.format(change="sys.stdin = sys.stdout = sys.stderr = None")
    assert run_python("-c", windowed, *TRAIN, "--name", "mine", "--games", 600) == (0, "", "")
    assert read_info(path()).games == 600
    assert not log_path().exists()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a:b", "cannot hold ':'"),
        ("Random", "built-in"),
        ("ｐａｔｔｅｒｎｓ", "built-in"),
        ("MINE ", "already exists"),
        ("a" * 400, "at most 40"),
        (" ", "Give it a name"),
        ("a\nb", "control characters"),
    ],
)
def test_a_name_that_cannot_work_is_refused_with_the_reason(cli, name, reason):
    new_run().save()
    status, _output, errors = cli(*TRAIN, "--name", name)
    assert status == 1
    assert reason in errors
    assert list(models_directory().iterdir()) == [path()]


@pytest.mark.parametrize("resume", [[], ["--resume"]])
def test_a_damaged_model_is_never_trained_over(cli, resume):
    new_run().save()
    path().write_bytes(b"damaged")
    assert cli(*TRAIN, "--name", "mine", *resume)[0] == 1
    assert path().read_bytes() == b"damaged"


def test_memory_stays_flat(monkeypatch):
    monkeypatch.setattr(run_module, "MAX_CURVE_POINTS", 8)
    run, cancel = new_run(), Cancel()

    def memory_after(cycles):
        for _ in range(cycles):
            run.step(cancel)
            run.rate(2, cancel)
            run.save()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    memory_after(2)  # compiles; the next thirty meet the ladder's rungs and fill bounded caches
    tracemalloc.start()
    try:
        early, late = memory_after(30), memory_after(30)
    finally:
        tracemalloc.stop()
    assert late - early < 100_000
    assert len(run.info.curve) <= 8
