"""`tournament` with the files that students hand in."""

import json
import shutil
from itertools import combinations

import numpy as np
import psutil
import pytest

from othello_arena import api
from othello_arena.arena import tournament
from othello_arena.arena.tournament import play_tournament, schedule
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.files import player as file_player
from othello_arena.players.files.messages import Limits
from othello_arena.players.files.player import FilePlayer
from othello_arena.players.registry import SCRIPT_PLAYERS
from othello_arena.players.trained import bundled_path

GAME = GAMES["connect3"]
FIRST_MOVE = "def play(board):\n    return board.moves[0]\n"
MARKS_THAT_IT_RAN = f"open('ran', 'w').close()\n{FIRST_MOVE}"
FAILS_AFTER_COLUMN_1 = """
import os, sys, time

def stubborn():
    while True:
        try:
            time.sleep(60)
        except BaseException:
            pass

def play(board):
    if board.grid[-1, 0]:
        {}
    return board.moves[-1]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    earlier = set(psutil.Process().children())
    yield tmp_path
    assert set(psutil.Process().children()) <= earlier


@pytest.fixture
def standings(cli):
    def run(*arguments):
        status, output, errors = cli("tournament", *arguments, "--game", GAME.id, "--json")
        assert (status, errors) == (0, "")
        return {player.pop("player"): player for player in json.loads(output)["players"]}

    return run


def answers(folder, source, positions, limits=Limits(), cancel=None):  # noqa: B008
    (folder / "it.py").write_text(source, "utf-8")
    boards = boards_of(*(api.Board.read(text, GAME.id).position for text in positions))
    player = FilePlayer(folder / "it.py", GAME, limits, seed=0)
    try:
        given = player.answers(boards, cancel or Cancel())
    finally:
        player.close()
    return [GAME.move_name(one) if isinstance(one, int) else one for one in given]


@pytest.mark.parametrize(
    ("statement", "cause", "detail"),
    [
        ("return (4, 0)", "illegal move", "it answered (4, 0), not one of '1', '2', '3', '4', '5'"),
        ("input()", "exception", "it.py, line 13: EOFError: EOF when reading a line"),
        ("sys.exit()", "exit", "it.py, line 13: it called exit"),
        ("os._exit(3)", "exit", "it exited with status 3"),
        ("time.sleep(60)", "timeout", "it took more than 0.5 s"),
        ("stubborn()", "timeout", "it took more than 0.5 s"),
    ],
)
def test_a_fault_costs_only_its_own_position(folder, statement, cause, detail):
    given = answers(folder, FAILS_AFTER_COLUMN_1.format(statement), "212", Limits(0.5))
    assert given == ["5", (cause, detail), "5"]


def test_memory_is_limited(folder):
    source = FAILS_AFTER_COLUMN_1.format("time.sleep(len(b'x' * 600_000_000))")
    given = answers(folder, source, "212", Limits(60, megabytes=500))
    assert given == ["5", ("memory", "it needed more than 500 MB"), "5"]


def test_start_up_has_its_own_limit(folder, monkeypatch):
    slow = f"import time\ntime.sleep(1)\n{FIRST_MOVE}"
    assert answers(folder, slow, "1", Limits(0.5)) == ["1"]
    monkeypatch.setattr(file_player, "LOADING_SECONDS", 0.1)
    given = answers(folder, "while True: pass", "12", Limits(0.01))
    assert given == [("start-up", "it took more than 0.1 s")] * 2


def test_a_cancelled_wait_ends(folder):
    with Cancel().within(0.1) as cancel, pytest.raises(CancelledError):
        answers(folder, FAILS_AFTER_COLUMN_1.format("stubborn()"), "1", Limits(600), cancel)


def test_a_class_plays_to_the_end_and_is_told_who_forfeited(folder, cli, standings):
    (folder / "class").mkdir()
    files = {
        "山田 太郎": "\ufeffimport os, helper\nprint('こんにちは' * 50_000)\n"
        "def play(board):\n    os.write(1, b'3\\n')\n    return helper.play(board)\n",
        "typo": "def play(board) pass",
    }
    for stem, source in files.items():
        (folder / "class" / f"{stem}.py").write_text(source, "utf-8")
    (folder / "class" / "helper").mkdir()
    (folder / "class" / "helper" / "__init__.py").write_text(FIRST_MOVE)
    shutil.copy(bundled_path(GAME, "patterns"), "hana.safetensors")
    table = standings("class/*.py", "hana.safetensors", "random", "--games", 2)
    forfeits = {name: player["forfeits"] for name, player in table.items()}
    assert forfeits == {"hana": 0, "山田 太郎": 0, "random": 0, "typo": 6}
    assert (table["typo"]["losses"], table["random"]["rating"]) == (6, 0)
    assert not list(folder.rglob("__pycache__"))

    (folder / "empty.py").touch()
    output = cli("tournament", "empty.py", "random", "--game", GAME.id, "--games", 2)[1]
    assert "empty: 2 games, start-up: it defines no function play(board)" in output


def test_a_seed_fixes_a_files_chance_and_a_fault_names_its_position(folder, standings):
    source = "import random\ndef play(board):\n    return random.choice([*board.moves, 'pass'])"
    (folder / "dice.py").write_text(source)
    table, again = (standings("dice.py", "random", "--games", 40, "--seed", 1) for _run in "12")
    assert table == again
    (fault,) = table["dice"]["faults"]
    assert 0 < fault["games"] == table["dice"]["forfeits"] <= table["dice"]["losses"] < 40
    assert fault["detail"].endswith(
        ", ".join(map(repr, api.Board.read(fault["position"], GAME.id).moves))
    )


def test_files_are_rated_by_their_games_alone(standings, monkeypatch):
    monkeypatch.setattr(tournament, "MAX_OPEN_FILES", 2)
    names = [f"{letter}.safetensors" for letter in "abc"]
    for name in names:
        shutil.copy(bundled_path(GAME, "patterns"), name)
    table = standings(*names, "--games", 60, "--seed", 1).values()
    assert sum(player["rating"] for player in table) == pytest.approx(0, abs=0.01)
    assert all(abs(player["rating"]) < 60 and 10 < player["error"] < 40 for player in table)
    assert {player["wins"] + player["draws"] + player["losses"] for player in table} == {120}


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["ann", "random"], "Unknown player 'ann'"),
        (["ann.py", "old/ANN.py"], "would both be named"),
        (["ann.py", "Rules.py"], "already a player named 'Rules'"),
        (["ann.py", "gone.py"], "no such file"),
        (["ann.py", "torn.safetensors"], "Cannot use torn.safetensors"),
        (["ann.py", "other.safetensors"], "it plays othello4, not connect3"),
        (["ann.py", "nobody"], "Unknown player"),
        (["ann.py", *(f"engine:depth={n}" for n in range(100))], "at most 100 players, not 101"),
        (["ann.py", "random", "--move-seconds", "nan"], "--move-seconds"),
        (["--csv", "ann.py", "old/ANN.py", "random"], "would replace ann.py"),
    ],
)
def test_a_wrong_field_is_refused_before_any_code_runs(folder, cli, players, cause):
    (folder / "old").mkdir()
    for name in ("ann.py", "old/ANN.py", "Rules.py", "torn.safetensors"):
        (folder / name).write_text(MARKS_THAT_IT_RAN)
    shutil.copy(bundled_path(GAMES["othello4"], "patterns"), "other.safetensors")
    status, output, errors = cli("tournament", *players, "--game", GAME.id)
    assert (bool(status), output, errors.count("\n"), cause in errors) == (True, "", 1, True)
    assert not list(folder.rglob("ran"))


def test_a_name_never_runs_a_file(folder, standings, monkeypatch):
    (folder / "ann.py").write_text(MARKS_THAT_IT_RAN)
    with pytest.raises(UserError, match="Unknown player"):  # as the window would start one
        next(play_tournament(GAME, ["ann.py", "random"], 2, np.random.default_rng(), Cancel()))
    monkeypatch.setitem(SCRIPT_PLAYERS, "ann.py", None)  # so that it is removed afterwards
    del SCRIPT_PLAYERS["ann.py"]
    api.add(lambda board: board.moves[0], "ann.py")
    assert set(standings("ann.py", "random", "--games", 2)) == {"ann.py", "random"}
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(("count", "group"), [(2, 2), (7, 7), (41, 20), (100, 20)])
def test_the_schedule_has_each_pair_once_and_nobody_twice_in_a_round(count, group):
    stages = schedule(range(count), group)
    rounds = [pairs for stage in stages for pairs in stage]
    assert sorted(pair for pairs in rounds for pair in pairs) == list(combinations(range(count), 2))
    assert all(len(np.unique(pairs)) == 2 * len(pairs) for pairs in rounds)
    assert all(len(np.unique(np.concatenate(stage))) <= 2 * group for stage in stages)
