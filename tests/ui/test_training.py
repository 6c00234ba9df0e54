import errno
import threading
from dataclasses import replace
from pathlib import Path

import msgspec
import pygame
import pytest

from othello_arena.learning.learner import DivergedError, all_methods, get_method
from othello_arena.learning.training.runner import Stage
from othello_arena.players.methods import METHODS
from othello_arena.storage.model_file import read_info
from tests.players.own_models import path_of

PATTERNS = get_method("patterns")


def saved(name):
    return read_info(path_of("othello4", name))


def until_it_has_played(user):
    user.until(lambda: user.progress.games_per_second)


@pytest.fixture
def disk(monkeypatch):
    """While `full` is set, no file can be put in place."""
    full, put_in_place = threading.Event(), Path.replace

    def unless_full(*paths):
        if full.is_set():
            raise OSError(errno.ENOSPC, "No space left on device")
        return put_in_place(*paths)

    monkeypatch.setattr(Path, "replace", unless_full)
    return full


def test_pause_holds_the_count_and_stop_keeps_the_model(user):
    user.start_training("Pip")
    until_it_has_played(user)
    user.click("pause")
    user.until(lambda: user.progress.stage is Stage.PAUSED and user.progress.saves == 2)
    games = saved("Pip").games
    assert user.shows("Paused")
    assert user.context.training.runner.progress.info.games == games
    user.click("pause")
    user.until(lambda: user.progress.info.games > games)
    user.click("stop")
    user.until_stage(Stage.FINISHED)
    assert saved("Pip").games == user.progress.info.games > games


def test_play_it_now_plays_a_fresh_checkpoint_while_training_goes_on(user):
    user.start_training("Pip")
    until_it_has_played(user)
    user.click("play now")
    user.until(lambda: user.has("board"))
    assert saved("Pip").games > 0
    user.play_on()
    if user.context.overlays.sheet:  # it won, and that is celebrated
        user.click("dialog close")
    assert user.progress.stage is Stage.RUNNING
    user.click("badge")
    assert user.has("stop")


def test_a_run_that_ends_behind_another_screen_is_announced(user):
    user.start_training("Pip")
    until_it_has_played(user)
    user.click("back")
    user.context.training.stop()
    user.see("Pip is ready to play.")
    assert not user.has("badge")


def test_after_quitting_one_click_resumes_the_same_curve(launch):
    user = launch()
    user.start_training("Pip")
    until_it_has_played(user)
    user.post(pygame.QUIT)
    user.until(lambda: user.loop.done)
    before = saved("Pip")
    assert before.games > 0

    user = launch()
    user.click("train", "resume Pip")
    until_it_has_played(user)
    assert user.progress.info.games > before.games
    assert user.progress.info.curve[: len(before.curve)] == before.curve
    assert user.progress.info.planned_seconds == 1800


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Give it a name."),
        ("a:b", "cannot hold ':'"),
        ("RANDOM", "name of a built-in opponent"),
        ("x" * 400, "at most 40 characters"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_with_the_reason(user, name, reason):
    user.start_training(name)
    assert user.shows(reason)
    assert user.context.training is None


def test_an_existing_name_is_neither_suggested_nor_overwritten(user):
    user.start_training("pebble", games=10)
    user.until_stage(Stage.FINISHED)
    user.click("another")
    user.until(lambda: user.has("resume pebble"))
    user.see("Mochi")
    user.fill_in("name", "PEBBLE")
    user.click("start")
    assert user.shows("already an opponent")
    assert saved("pebble").games == 10


def test_a_bad_setting_is_named_and_a_good_one_reaches_the_run(user):
    user.start_training("Pip", exploration="lots", games=10, seed=7)
    assert user.shows("Exploration: It must be a number from 0 to 1.")
    user.scroll_to("setting exploration", within=0)
    user.fill_in("setting exploration", "0.25")
    user.click("start")
    user.until_stage(Stage.FINISHED)
    assert (saved("Pip").settings["exploration"], saved("Pip").seed) == (0.25, 7)


def test_settings_that_depend_on_each_other_are_judged_together(user):
    user.start_training("Pip", method="genetic", population=4, elites=4, roulette=1)
    assert user.shows("must add up to")
    user.scroll_to("setting elites", within=0)
    user.fill_in("setting elites", "1")
    user.click("start")
    assert user.context.training.config.settings().population == 4


@pytest.mark.parametrize("method", all_methods(), ids=METHODS)
def test_every_method_trains_charts_its_metrics_and_plays(user, method):
    user.start_training("Pip", method=method.name, **{method.rounds: 2})
    user.until_stage(Stage.FINISHED)
    assert all(user.shows(chart.title) for chart in method.charts)
    user.click("play now")
    user.play_on()
    assert user.controller.outcome


def test_play_it_now_leaves_an_unfinished_game_to_continue(user):
    user.start_game()
    user.play("f5")
    user.start_training("Pip", games=10)
    user.until_stage(Stage.FINISHED)
    user.click("play now")
    user.until(lambda: user.has("resign"))
    user.click("back", "continue")
    assert user.moves == ["f5"]


def test_the_charts_of_a_day_long_run_hold_few_points(user):
    user.start_training("Pip")
    until_it_has_played(user)
    training = user.context.training
    training.runner.pause()
    user.until(lambda: training.progress.stage is Stage.PAUSED and training.progress.saves == 2)
    training.progress = start = replace(training.progress, stage=Stage.RUNNING)
    for seconds in range(10, 86_400, 10):
        info = msgspec.structs.replace(start.info, seconds=seconds, games=1000 * seconds)
        training.runner.progress = replace(start, info=info, seconds=seconds)
        training.update(user.now + seconds)
    assert 100 < len(training.metric_history) < 450
    assert training.metric_history[-1].seconds > 85_000


def test_a_caution_is_shown_before_training_and_only_where_it_applies(user, monkeypatch):
    def caution(game):
        return "Too many positions." if game.id == "othello" else None

    monkeypatch.setattr(
        "othello_arena.learning.patterns.METHOD", replace(PATTERNS, caution=caution)
    )
    user.click("train")
    assert user.shows("Too many positions.")
    user.click("game othello4")
    assert not user.shows("Too many positions.")


def test_a_slow_start_is_labelled_and_leaves_the_window_free(user, monkeypatch):
    loaded = threading.Event()

    def create(*arguments):
        loaded.wait(30)
        return PATTERNS.create(*arguments)

    monkeypatch.setattr("othello_arena.learning.patterns.METHOD", replace(PATTERNS, create=create))
    user.start_training("Pip")
    assert user.shows("Preparing")
    user.click("back")
    assert user.has("badge")
    assert user.shows("Preparing")
    loaded.set()
    until_it_has_played(user)


@pytest.mark.parametrize(
    ("error", "message"),
    [(DivergedError(), "Training diverged"), (KeyError(3), "othello-arena.log")],
)
def test_a_failed_run_says_why_and_its_last_good_model_still_plays(
    user, monkeypatch, error, message
):
    user.start_training("Pip")
    until_it_has_played(user)

    def fail(*_arguments, **_options):
        raise error

    monkeypatch.setattr("othello_arena.learning.training.run.Run.step", fail)
    user.until_stage(Stage.FAILED)
    assert message in "".join(user.texts)
    user.click("play now")
    user.play_on()
    assert user.controller.outcome


def test_a_full_disk_keeps_the_model_until_try_again_works(user, disk):
    user.start_training("Pip")
    until_it_has_played(user)
    disk.set()
    user.click("stop")
    user.until_stage(Stage.UNSAVED)
    assert user.shows("No space left on device")
    user.post(pygame.QUIT)
    assert user.shows("Quit anyway")
    assert not user.loop.done
    disk.clear()
    user.click("dialog close", "try again")
    user.until_stage(Stage.FINISHED)
    assert saved("Pip").games == user.progress.info.games > 0


def test_a_game_that_cannot_be_saved_goes_on_and_is_saved_later(launch, disk):
    user = launch()
    user.start_game()
    disk.set()
    user.play("f5")
    user.see("No space left on device")
    user.click("dialog close")
    user.play("d6")
    disk.clear()
    user = launch()
    user.click("continue")
    assert user.moves == ["f5", "d6"]
