import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from othello_arena.play.results import results_of
from othello_arena.play.standings import standings
from othello_arena.storage.files import SaveError
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame


def finished(first="human", second="random", winner=0, game="othello"):
    ending = {"winner": winner, "termination": "time", "opening": 1}
    return SavedGame(game=game, seats=(first, second), moves=("f5", "pass"), **ending)


def test_games_persist_and_are_counted_from_either_seat():
    records = [
        finished(),
        finished("random", "human", 1),
        finished("random", "human", 0),
        finished(second="私のAI", winner=None),
        finished(second="human"),
        finished("mcts", "random"),
        finished(game="connect4"),
    ]
    for record in records:
        History(pytest.fail).add(record)
    history = History(pytest.fail)
    assert [(game.row_id, game.saved) for game in history.games()] == list(enumerate(records, 1))
    assert standings(results_of(history.games("othello"))) == {
        "random": (2, 0, 1),
        "私のAI": (0, 1, 0),
    }


def test_a_game_that_is_finished_twice_keeps_its_first_result():
    history, lost = History(pytest.fail), finished(winner=1)
    history.add(lost)
    history.add(replace(lost, winner=0, assisted=True))
    assert [game.saved for game in history.games()] == [lost]


def test_writers_at_once_lose_no_game():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: History(pytest.fail).add(finished()), range(20)))
    assert len(History(pytest.fail).games()) == 20


@pytest.mark.parametrize(
    "spoil",
    [lambda old: b"text" * 99, lambda old: old[:5000], lambda old: old[:4096] + b"\xff" * 4096],
    ids=["foreign", "cut short", "overwritten"],
)
def test_a_damaged_history_is_set_aside(home, spoil):
    notices, path = [], home / "history.sqlite"
    history = History(notices.append)
    history.add(finished())
    path.write_bytes(damaged := spoil(path.read_bytes()))
    history.add(later := finished(winner=1))
    (aside,) = home.glob("history.sqlite.set-aside-*")
    assert aside.read_bytes() == damaged
    assert [str(aside) in notice for notice in notices] == [True]
    assert [game.saved for game in history.games()] == [later]


def test_a_newer_history_is_reported_once_and_left_alone(home):
    notices, path = [], home / "history.sqlite"
    history = History(notices.append)
    history.add(finished())
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    newer = path.read_bytes()
    assert (history.games(), history.games()) == ([], [])
    assert ["newer version" in notice for notice in notices] == [True]
    with pytest.raises(SaveError, match="newer version"):
        history.add(finished())
    assert path.read_bytes() == newer
