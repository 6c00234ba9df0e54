"""tests/fixtures/home-1 is a data directory in format 1. It never changes, and must always open."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, nullcontext

import numpy as np
import pytest
import safetensors.numpy

from othello_arena.app.preferences import PREFERENCES
from othello_arena.arena.tournament_file import list_tables, load_table, save_table
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import listed, record_of
from othello_arena.play.results import results_of
from othello_arena.play.session import GameSession
from othello_arena.play.standings import standings
from othello_arena.players import collection
from othello_arena.players.outside import ENGINES
from othello_arena.players.registry import find_player, list_players
from othello_arena.players.trained import load_model
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported
from othello_arena.storage.model_file import read_info
from othello_arena.storage.saved_game import UNFINISHED_GAMES
from tests.players.own_models import path_of, spec_of, store_opponent
from tests.processes import ROOT, posix_only, read_only, run_python

GAME = GAMES["othello4"]
READ_HISTORY = """
from othello_arena.storage import history
{trouble}
print([game.saved.seats[1] for game in history.History(exit).games()])
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
KILLED = """
import os
def die(connection):
    connection.execute("PRAGMA cache_size = 1")  # so that pages reach the file
    connection.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)")
    os._exit(9)
history.HISTORY_STEPS += (die,)
"""


def add_old_result(home, opponent, finished_at=1.0):
    with closing(sqlite3.connect(home / "history.sqlite")) as connection, connection:
        connection.execute(
            "INSERT INTO games VALUES (NULL, ?, 'othello4', 'human', ?, 'b1', 0, 1, 1, '')",
            (finished_at, opponent),
        )


def old_opponents():
    return [game.saved.seats[1] for game in History(pytest.fail).games()[2:]]


@pytest.fixture(autouse=True)
def _old_home(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "home-1", home)


def test_settings_and_engines():
    preferences = PREFERENCES.load(pytest.fail)
    assert (preferences.language, preferences.seats) == ("ja", (spec_of("私のAI"), "human"))
    (engine,) = ENGINES.load(pytest.fail)
    assert (engine.name, engine.protocol, engine.command) == ("rhino", "gtp", "gtp-rhino -l 1")


def test_the_game_in_progress_is_one_game_before_and_after_it_is_saved_again(home):
    (saved,) = UNFINISHED_GAMES.load_all(pytest.fail)
    record = GameSession.from_record(saved).record()
    assert (record.moves, record.assisted) == (("f5", "d6", "c3"), True)
    old_file = (home / "game.json").read_bytes()
    UNFINISHED_GAMES.save(record)
    assert not (home / "game.json").exists()
    assert UNFINISHED_GAMES.load_all(pytest.fail) == [saved]
    (home / "game.json").write_bytes(old_file)  # as if it was killed before removing that
    assert UNFINISHED_GAMES.load_all(pytest.fail) == [saved]


def test_a_second_copys_game_is_kept_too(home):
    shutil.copy(home / "game.json", home / "game-2.json")
    assert len({saved.id for saved in UNFINISHED_GAMES.load_all(pytest.fail)}) == 2


def test_the_history():
    games = [game.saved for game in History(pytest.fail).games()]
    assert [GameSession.from_record(game).outcome.winner for game in games] == [0, 0]
    assert [game.termination for game in games] == ["finished", "resigned"]
    assert standings(results_of(History(pytest.fail).games())) == {
        "random": (1, 0, 0),
        "rules": (0, 0, 1),
    }


def test_old_results_go_to_the_model_that_had_the_name_then(home):
    for opponent in ("NET", "zero:age=1.1", "table", "brood", "long gone"):
        add_old_result(home, opponent)
    net, zero, table, brood = map(spec_of, ("net", "zero", "table", "brood"))
    collection.rename(find_player("table", GAME).model, "desk")
    collection.delete(find_player("brood", GAME).model)
    for name in ("table", "brood", "long gone"):
        store_opponent(name)
    assert old_opponents() == [net, f"{zero}:age=1.1", table, brood, "long gone"]


def test_results_from_before_a_namesake_was_deleted_stay_with_the_deleted_one(home):
    present = path_of(GAME.id, "net")
    with safetensors.safe_open(present, "numpy") as file:
        metadata = file.metadata() | {"seed": "2"}
    (binned := home / "models" / "deleted" / "net.safetensors").parent.mkdir()
    safetensors.numpy.save_file(safetensors.numpy.load_file(present), binned, metadata)
    os.utime(binned, (100, 100))
    add_old_result(home, "net", 50)
    add_old_result(home, "net", 150)
    assert old_opponents() == [f"@{read_info(binned).id}", spec_of("net")]
    assert read_info(binned).id != read_info(present).id


@pytest.mark.parametrize(
    "trouble",
    ["killed", *(pytest.param(one, marks=posix_only) for one in ("full disk", "read-only"))],
)
def test_a_migration_that_cannot_finish_loses_nothing(home, trouble):
    add_old_result(home, "net")
    expected, old = ["random", "human", spec_of("net")], (home / "history.sqlite").read_bytes()
    if trouble == "killed":
        assert run_python("-c", READ_HISTORY.format(trouble=KILLED))[0] == 9
        assert (home / "history.sqlite").read_bytes() != old
    else:
        with read_only(home) if trouble == "read-only" else nullcontext():
            script = READ_HISTORY.format(trouble=FULL_DISK if trouble == "full disk" else "")
            assert run_python("-c", script) == (0, f"{expected}\n", "")
        assert (home / "history.sqlite").read_bytes() == old
    assert [game.saved.seats[1] for game in History(pytest.fail).games()] == expected


def only_table(game):
    (summary,) = list_tables(game, pytest.fail)
    return load_table(game, summary.id, pytest.fail, Cancel())


def test_the_last_tournament(home):
    table = only_table(GAMES["connect3"])
    assert (table.ranking, table.planned) == (["rules", "random"], 2)
    assert [len(played.record.moves) for played in table.games] == [5]
    save_table(GAMES["connect3"], table)
    assert only_table(GAMES["connect3"]) == table
    assert [path.parent.name for path in home.rglob("*tournament*/*.json")] == ["tournaments"]


def test_a_tournaments_models_get_their_ids(home):
    content = {"players": ["net", "random"], "known": {"net": [9, 1]}, "planned": 2}
    content["games"] = [["random", "net", "b1"]]
    (home / "tournament-othello4.json").write_text(json.dumps({"format": 1, "content": content}))
    table, net = only_table(GAME), spec_of("net")
    assert (table.players, list(table.known)) == ((net, "random"), [net])
    assert table.games[0].record.names == ("random", net)


def test_snapshots_are_the_same_after_the_file_is_saved_in_the_new_format():
    def snapshots(name):
        return [load_model(path_of(GAME.id, name), age).tensors() for age in (0.51, 1.1)]

    before, info = snapshots("zero"), find_player("zero", GAME).model
    assert collection.rename(info, "one").id == info.id
    np.testing.assert_equal(snapshots("one"), before)
    packed = safetensors.numpy.load_file(path_of(GAME.id, "one"))["age/1.1"]
    assert packed.tobytes().startswith(b"\x28\xb5\x2f\xfd")  # Zstandard's magic number


def test_the_imported_games():
    (record,) = map(record_of, Imported(pytest.fail).games())
    assert (record.names, record.outcome.score) == (("黒", "白"), 64)


def test_a_game_has_the_digest_that_the_first_release_gives_it(home):
    imported = Imported(pytest.fail)
    imported.add([listed(record_of(imported.games()[0]), "club.pgn")])
    with closing(sqlite3.connect(home / "imported.sqlite")) as connection:
        digests = connection.execute("SELECT hex(digest) FROM games").fetchall()
    assert ("E02D47190CEF07E7616729DC",) in digests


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
    before = read_info(path_of("othello4", name))
    status, _output, errors = cli(
        "train", method, "--game", "othello4", "--name", name, "--resume", count, 1
    )
    assert status == 0, errors
    after = read_info(path_of("othello4", name))
    assert cli("match", name, "random", "--game", "othello4", "--games", 2)[0] == 0
    assert after.id == before.id
    assert after.rounds == before.rounds + 1
    assert after.curve[: len(before.curve)] == before.curve
