"""What every method must do under the runner."""

import threading

import numpy as np
import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.learning.learner import all_methods, get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Runner, Stage
from othello_arena.players.methods import METHODS
from othello_arena.players.registry import list_players
from othello_arena.storage.model_file import read_info, read_tensors

FEW_ROUNDS = {"games": 600, "generations": 2, "episodes": 40}
PATTERNS = get_method("patterns")


def few_rounds(method):
    """An AlphaZero game costs hundreds of calls to its network."""
    return 60 if method.name == "alphazero" else FEW_ROUNDS[method.rounds]


def train(method, game, name, rounds=None, **config):
    changes = {method.rounds: rounds or few_rounds(method), "threads": 1}
    runner = Runner(RunConfig(method, game, name, changes=changes, **config))
    runner.start()
    runner.join()
    return runner.progress


@pytest.mark.parametrize("method", all_methods(), ids=METHODS)
def test_a_seed_repeats_a_run_and_resuming_goes_on_from_it(method, monkeypatch):
    monkeypatch.setattr("othello_arena.learning.training.rating_schedule.COUNT_POINTS", 2)  # faster
    game = GAMES["othello4"]
    first, twin, other = (
        train(method, game, name, seed=seed) for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert first.stage is Stage.FINISHED
    model = read_tensors(first.path, "model")
    np.testing.assert_equal(model, read_tensors(twin.path, "model"))
    with pytest.raises(AssertionError):
        np.testing.assert_equal(model, read_tensors(other.path, "model"))

    resumed = train(method, game, "A", resume=True)
    assert resumed.info.rounds == 2 * first.info.rounds == 2 * few_rounds(method)
    assert resumed.info.curve[: len(first.info.curve)] == first.info.curve
    assert read_info(resumed.path).games == resumed.info.games > first.info.games


def test_patterns_learns_every_game_and_appears_among_the_players(game):
    progress = train(PATTERNS, game, "mine", 3000, seed=1)
    assert progress.info.rating > 250
    assert "mine" in [entry.name for entry in list_players(game).entries]
    assert set(progress.heatmap) <= set(game.cells)


def test_patterns_discovers_the_corners():
    game = GAMES["othello"]
    progress = train(PATTERNS, game, "mine", 6000, seed=1)
    assert progress.info.rating > progress.info.curve[0].rating + 300
    ranked = sorted(progress.heatmap, key=progress.heatmap.get)
    assert {game.move_name(cell) for cell in ranked[-4:]} == {"a1", "h1", "a8", "h8"}


def test_an_existing_name_is_never_overwritten():
    game = GAMES["othello4"]
    path = train(PATTERNS, game, "mine").path
    before = path.read_bytes()
    again = train(PATTERNS, game, "Mine ")
    assert (again.stage, path.read_bytes()) == (Stage.FAILED, before)
    assert "already exists" in again.problem


def test_a_run_pauses_resumes_and_stops_with_its_model_kept():
    events, changed = [], threading.Condition()

    def listen(progress):
        with changed:
            events.append(progress)
            changed.notify_all()

    def until(condition):
        with changed:
            assert changed.wait_for(lambda: events and condition(events[-1]), 120)
            return events[-1]

    runner = Runner(RunConfig(PATTERNS, GAMES["othello4"], "mine", seconds=3600), listen)
    runner.start()
    try:
        running = until(lambda event: event.stage is Stage.RUNNING)
        runner.pause()
        paused = until(lambda event: event.stage is Stage.PAUSED and event.saves > running.saves)
        assert read_info(paused.path).games == paused.info.games
        runner.resume()
        until(lambda event: event.info.games > paused.info.games)
    finally:
        runner.stop()
        runner.join()
    info = read_info(runner.progress.path)
    assert (runner.progress.stage, info.interrupted) == (Stage.FINISHED, True)
    assert info.games > paused.info.games


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_an_impossible_duration_is_refused(seconds):
    with pytest.raises(UserError, match="seconds"):
        RunConfig(PATTERNS, GAMES["othello"], "mine", seconds)
