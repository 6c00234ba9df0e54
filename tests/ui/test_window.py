import locale
import os

import pygame
import pytest

from othello_arena.app.window_size import MIN_SIZE, WINDOW_SIZE
from othello_arena.ui.window import Window
from tests.players.own_models import store_opponent


@pytest.fixture
def open_on(launch, monkeypatch):
    """Opens a bare window on a desktop of that size, closes it, and returns its size."""

    def open_on(desktop, action=lambda _window: None):
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
        window = Window()
        size = window.native.size
        action(window)
        window.close()
        return size

    return open_on


def test_the_size_is_remembered_as_far_as_it_fits(open_on):
    assert open_on((2560, 1440), lambda w: setattr(w.native, "size", (2000, 700))) == (1843, 1152)
    assert open_on((1366, 768)) == (1366, 688)
    assert open_on((2560, 1440), lambda window: window.set_full_screen(True)) == (2000, 700)
    assert open_on((2560, 1440)) == (2000, 700)
    WINDOW_SIZE.save((1, -1))
    assert open_on((2560, 1440)) == MIN_SIZE


def test_a_damaged_size_is_named_and_the_window_opens(launch, home):
    home.mkdir()
    WINDOW_SIZE.path.write_text("{")
    launch().see("window.json")


def test_a_windows_locale_with_a_name_outside_ascii(open_on, monkeypatch):
    def setlocale(_category, name=None):
        if name and not name.isascii():
            raise locale.Error("unsupported locale setting")
        return name or "Turkish_Türkiye.1254"

    monkeypatch.setattr(locale, "setlocale", setlocale)
    assert open_on((1024, 768)) == MIN_SIZE


def test_the_input_method_may_show_its_candidates(open_on, monkeypatch):
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    open_on((1024, 768))
    assert os.environ["SDL_IME_SHOW_UI"] == "1"


@pytest.mark.parametrize("link", ["gallery", "train", "play", "arena", "learn", "games"])
def test_a_screen_survives_any_size(user, link):
    store_opponent("Pip")
    user.context.prefer(game="othello4")
    user.click(link)
    user.until(lambda: not user.context.tasks.running)
    route, user.window.native.minimum_size = user.context.route, (1, 1)
    for size in (1, 1), (2000, 1), (1, 900), (97, 61), (1200, 800):
        user.window.native.size = size
        user.frame(1)
        user.point_at((0, 0))
        assert user.ui.surface.size == size
        assert (user.context.route, list(user.context.overlays.dialogs)) == (route, [])
    user.click("back")
    assert user.context.route != route
