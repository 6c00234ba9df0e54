import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from othello_arena.cli.main import main
from othello_arena.games.game import GAMES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data directory. The compile cache is shared."""
    monkeypatch.setenv("OTHELLO_ARENA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def rng():
    return np.random.default_rng(2027)


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def public_data():
    folder = os.environ.get("OTHELLO_ARENA_TEST_DATA")
    if not folder:
        pytest.skip("OTHELLO_ARENA_TEST_DATA does not name the folder of public positions")
    return Path(folder)


@pytest.fixture
def cli(capsys):
    """Runs a subcommand in this process. Returns its status, output and error output."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run
