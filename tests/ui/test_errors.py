import json
import threading

import pytest

from othello_arena.storage.log import log_path
from othello_arena.storage.model_store import models_directory
from othello_arena.ui import routes


def message(user):
    user.until(lambda: user.has("dialog close"))
    return user.context.overlays.dialogs[0].message


def fail(*_arguments):
    raise ZeroDivisionError("on purpose")


def assert_reported_and_logged(user):
    assert str(log_path()) in message(user)
    assert "ZeroDivisionError: on purpose" in log_path().read_text("utf-8")
    user.click("dialog close")
    user.start_game("connect3")
    user.play("3")


def test_an_error_in_a_search_is_reported(user, monkeypatch):
    monkeypatch.setattr("othello_arena.app.play.create_seated_player", fail)
    user.start_game(first="random")
    assert_reported_and_logged(user)


@pytest.mark.parametrize("broken", ["__init__", "update", "draw"])
def test_an_error_in_a_screen_is_reported(user, monkeypatch, broken):
    monkeypatch.setattr(f"othello_arena.ui.screens.settings.SettingsScreen.{broken}", fail)
    user.click("settings")
    assert_reported_and_logged(user)


def test_an_error_in_any_other_thread_is_reported(user, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)  # puts it back afterwards
    user.context.errors.catch_thread_errors()
    threading.Thread(target=fail).start()
    assert_reported_and_logged(user)


def test_a_crash_is_reported_at_the_next_launch(user, home, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    home.mkdir(exist_ok=True)
    (home / "crash.log").write_text("Fatal Python error: Segmentation fault\n")
    user.context.errors.catch_thread_errors()
    assert str(log_path()) in message(user)


@pytest.mark.parametrize(
    "name", ["settings.json", "game.json", "history.sqlite", "models/broken.safetensors"]
)
def test_a_damaged_file_is_named_and_kept(launch, home, name):
    models_directory().mkdir(parents=True)
    (home / name).write_bytes(b"not what it should be" * 9)
    user = launch()
    user.context.navigate(routes.Select())
    assert (home / name).name in message(user)
    user.click("dialog close", "start")
    user.play_on(1)
    user.close()
    kept = [path.read_bytes() for path in home.glob(f"{name}*")]
    assert b"not what it should be" * 9 in kept


def save_game(home, **content):
    home.mkdir()
    record = {"game": "othello", "seats": ["human", "random"], "moves": [], **content}
    (home / "game.json").write_text(json.dumps({"format": 1, "content": record}))


def test_an_impossible_saved_game_is_set_aside(launch, home):
    save_game(home, moves=["a1"])
    user = launch()
    assert "game.json" in message(user)
    assert not (home / "game.json").exists()


def test_a_saved_game_whose_opponent_is_gone_says_so(launch, home):
    save_game(home, seats=["Ghost", "human"])
    user = launch()
    user.click("continue")
    assert "Ghost" in message(user)
    assert user.shows("Cannot go on")
