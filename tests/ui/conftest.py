import sys
from types import SimpleNamespace

import pytest

from othello_arena.i18n import set_language
from tests.ui.driver import Driver


@pytest.fixture
def launch(monkeypatch):
    """Opens the game, first closing it if it is open."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("pygame.system.get_pref_locales", list)
    opened = []

    def launch(*size):
        for driver in opened:
            driver.close()
        opened.append(Driver(*size))
        return opened[-1]

    yield launch
    for driver in opened:
        driver.close()
    set_language("en")


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def choose(monkeypatch):
    """Says what the system's dialog will answer."""

    def choose(path):
        def answer(*_arguments, **_named):
            return str(path)

        dialogs = SimpleNamespace(open_file=answer, save_file=answer)
        monkeypatch.setitem(sys.modules, "crossfiledialog", dialogs)

    return choose
