import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from othello_arena.storage.files import SaveError
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame


def finished(first="human", second="random", winner=0, game="othello"):
    return SavedGame(game=game, seats=(first, second), moves=("f5", "pass"), winner=winner)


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
    assert history.games() == records
    assert history.standings("othello", "human") == {"random": (2, 0, 1), "私のAI": (0, 1, 0)}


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
    history.add(finished(winner=1))
    (aside,) = home.glob("history.sqlite.set-aside-*")
    assert aside.read_bytes() == damaged
    assert [str(aside) in notice for notice in notices] == [True]
    assert history.games() == [finished(winner=1)]


def test_a_newer_history_is_reported_once_and_left_alone(home):
    notices, path = [], home / "history.sqlite"
    history = History(notices.append)
    history.add(finished())
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    newer = path.read_bytes()
    assert (history.games(), history.standings("othello", "human")) == ([], {})
    assert ["newer version" in notice for notice in notices] == [True]
    with pytest.raises(SaveError, match="newer version"):
        history.add(finished())
    assert path.read_bytes() == newer
