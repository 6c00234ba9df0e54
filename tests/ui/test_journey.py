import sys
import time

import pygame
import pytest

from othello_arena.learning.training.runner import Stage
from othello_arena.storage.history import History
from othello_arena.storage.model_file import read_info
from tests.players.own_models import path_of, spec_of
from tests.processes import python, run_python, send_signal, signal_case


def test_a_newcomer_plays_trains_quits_and_meets_their_own_opponent(launch):
    user = launch()
    user.click("play", "start")
    assert user.controller.session.seats == ("human", "engine:level=1")
    user.play_on()
    assert user.shows("You win!") or user.shows("Piyo wins") or user.shows("A draw")

    user.start_training("私のAI", "othello", games=3000)
    user.until_stage(Stage.FINISHED)
    assert user.shows("3,000")
    assert user.shows("Random")
    assert len(user.progress.info.curve) >= 2
    user.post(pygame.QUIT)
    assert user.loop.done

    user = launch()
    user.start_game("othello", spec_of("私のAI"), "human")
    user.play_on()
    if user.shows("私のAI has beaten you"):
        user.click("dialog close")
    user.click("new game")
    user.until(lambda: sum(words.startswith("You won") for words in user.texts) == 2)
    played = [game.saved.seats for game in History(pytest.fail).games()]
    assert played == [("human", "engine:level=1"), (spec_of("私のAI"), "human")]


def test_continue_restores_the_game_after_a_relaunch(launch):
    user = launch()
    user.start_game()
    user.play("f5", "d6", "c3")
    user = launch()
    user.click("continue")
    user.play("d3")
    assert user.moves == ["f5", "d6", "c3", "d3"]
    user.click("resign", "dialog confirm", "back")
    assert not user.has("continue")


def test_a_whole_game_needs_no_mouse(user):
    user.press(pygame.K_RETURN)
    user.until(lambda: user.has("start"))
    user.press(pygame.K_RETURN)
    user.until(lambda: user.controller.choices)
    user.press(pygame.K_UP, pygame.K_RETURN)
    assert user.moves[0] == "d3"
    while user.controls.focused != "resign":
        user.press(pygame.K_TAB)
    user.press(pygame.K_SPACE, pygame.K_RIGHT, pygame.K_RETURN)
    user.see("Black resigned")
    user.press(pygame.K_RETURN)
    assert user.controller.session.seats == ("engine:level=1", "human")


@pytest.fixture
def unseen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def test_the_first_frame_comes_before_the_slow_imports(unseen):
    code = """
import os, sys
from othello_arena.ui import app
from othello_arena.ui import window
paint = window.Window.paint
def paint_and_leave(*arguments):
    paint(*arguments)
    os._exit(sum(name in sys.modules for name in ("numpy", "numba", "torch")) + 10)
window.Window.paint = paint_and_leave
app.run()
"""
    assert run_python("-c", code)[0] == 10


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_so(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    status, _output, errors = run_python("-m", "othello_arena")
    assert status == 1
    assert "no display" in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize("ending", [signal_case("SIGINT"), signal_case("SIGTERM")])
def test_a_signal_checkpoints_training_even_without_standard_streams(ending, home, unseen):
    started = home.parent / "started"
    code = f"""
import pathlib, sys
sys.stdout = sys.stderr = None
from othello_arena.ui import app
from othello_arena.app import library
from othello_arena.ui import main_loop
from othello_arena.games.game import GAMES
from othello_arena.learning.training.config import RunConfig
library.compile_in_background = lambda: None
step = main_loop.MainLoop.step
def train_and_step(self):
    from othello_arena.learning.learner import get_method
    if not self.context.training:
        self.context.train(RunConfig(get_method("patterns"), GAMES["othello4"], "late", 600))
    elif self.context.training.progress.games_per_second:
        pathlib.Path({str(started)!r}).touch()
    step(self)
main_loop.MainLoop.step = train_and_step
app.run()
"""
    with python("-c", code) as program:
        while not started.exists() and program.poll() is None:
            time.sleep(0.05)
        send_signal(program, ending)
        assert program.wait(60) == 0
    info = read_info(path_of("othello4", "late"))
    assert info.games > 0
    assert info.interrupted
