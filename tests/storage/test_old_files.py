"""tests/fixtures/home-1 is a data directory in format 1. It never changes, and must always open."""

import shutil

import pytest

from othello_arena.app.preferences import PREFERENCES
from othello_arena.arena.tournament_file import load_table
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import record_of
from othello_arena.play.session import GameSession
from othello_arena.players.outside import ENGINES
from othello_arena.players.registry import list_players
from othello_arena.storage.documents import SAVED_GAME
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported
from othello_arena.storage.model_file import read_info
from othello_arena.storage.model_store import model_path
from tests.processes import ROOT


@pytest.fixture(autouse=True)
def _old_home(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "home-1", home)


def test_settings_and_engines():
    preferences = PREFERENCES.load(pytest.fail)
    assert (preferences.language, preferences.seats) == ("ja", ("私のAI", "human"))
    (engine,) = ENGINES.load(pytest.fail)
    assert (engine.name, engine.protocol, engine.command) == ("rhino", "gtp", "gtp-rhino -l 1")


def test_the_game_in_progress():
    record = GameSession.from_record(SAVED_GAME.load(pytest.fail)).record()
    assert (record.moves, record.assisted) == (("f5", "d6", "c3"), True)


def test_the_history():
    history = History(pytest.fail)
    assert [GameSession.from_record(game).outcome.winner for game in history.games()] == [0, 0]
    assert history.standings("connect4", "human") == {"rules": (0, 0, 1)}


def test_the_last_tournament():
    table = load_table(GAMES["connect3"], pytest.fail, Cancel())
    assert (table.ranking, table.planned) == (["rules", "random"], 2)
    assert [len(played.record.moves) for played in table.games] == [5]


def test_the_imported_games():
    (record,) = map(record_of, Imported(pytest.fail).games())
    assert (record.names, record.outcome.score) == (("黒", "白"), 64)


@pytest.mark.parametrize(
    ("name", "method", "count"),
    [
        ("私のAI", "patterns", "--games"),
        ("table", "q-learning", "--games"),
        ("brood", "genetic", "--generations"),
        ("net", "dqn", "--episodes"),
        ("zero", "alphazero", "--games"),
    ],
)
def test_a_model_plays_and_trains_further(cli, name, method, count):
    assert list_players(GAMES["othello4"]).problems == []
    before = read_info(model_path("othello4", name))
    status, _output, errors = cli(
        "train", method, "--game", "othello4", "--name", name, "--resume", count, 1
    )
    assert status == 0, errors
    after = read_info(model_path("othello4", name))
    assert after.rounds == before.rounds + 1
    assert after.curve[: len(before.curve)] == before.curve
