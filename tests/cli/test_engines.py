import json
import os
import sys

import pytest

from othello_arena.arena.roster import roster
from othello_arena.games.game import GAMES
from othello_arena.players.outside import ENGINES
from othello_arena.players.registry import is_reserved
from tests.processes import posix_only
from tests.protocols.engines import command, mock


@pytest.fixture
def add(cli):
    def run(name, *options, answer="f5", protocol="nboard"):
        return cli("engines", "add", name, mock(answer), "--protocol", protocol, *options)

    return run


def stored(cli):
    return {engine["name"]: engine for engine in json.loads(cli("engines", "list", "--json")[1])}


def test_an_added_engine_is_a_player_like_any_other_until_removed(cli, add, tmp_path):
    (tmp_path / "start").write_text("start")
    assert add("Mock 王", "--depth", 3)[0] == 0
    assert stored(cli)["Mock 王"]["depth"] == 3
    assert "Mock 王" in cli("players")[1]
    assert "Mock 王" not in cli("players", "--game", "connect4")[1]
    assert "Mock 王" in [opponent.spec for opponent in roster(GAMES["othello"]).opponents]
    assert is_reserved("MOCK 王")
    assert cli("move", "mock 王:depth=2,timeout=30", tmp_path / "start") == (0, "f5\n", "")
    assert cli("engines", "remove", "mock 王")[0] == 0
    assert stored(cli) == {}
    assert cli("engines", "remove", "mock 王")[0] == 1


def test_a_match_with_an_engine_that_cheats_ends_with_one_line(cli, add):
    add("cheat", protocol="gtp")
    status, output, error = cli("match", "cheat", "random", "--games", 2)
    assert (status, output) == (1, "")
    assert (
        error == "Error: The engine 'cheat' failed: it answered 'f5', which is not a legal move.\n"
    )


def test_what_would_not_work_is_not_kept(cli, add):
    add("first")
    for (status, _output, error), cause in [
        (add("FIRST"), "already a player"),
        (add("random"), "already a player"),
        (add("a:b"), "cannot hold ':'"),
        (add("dead", answer="die"), "out of cheese"),
        (add("deep", "--depth", 99), "--depth"),
        (add("slow", "--timeout", "nan"), "--timeout"),
        (add("deep", "--depth", 3, protocol="gtp"), "GTP cannot set a depth"),
    ]:
        assert (status, error.count("\n")) == (1, 1)
        assert cause in error
    assert list(stored(cli)) == ["first"]


def test_a_damaged_list_is_reported_and_kept(cli, add, home):
    home.mkdir()
    ENGINES.path.write_text("{oops")
    assert "engines.json" in add("new")[2]
    assert list(stored(cli)) == ["new"]
    assert [path.read_text() for path in home.glob("*set-aside*")] == ["{oops"]


@posix_only
@pytest.mark.parametrize(
    ("program", "arguments", "options", "folder"),
    [
        ("{root}/bin/peer", ["-level", "5", "", sys.executable], [], "bin"),
        ("{root}/bin/peer", ["bot.py"], [], "."),
        ("{root}/bin/peer", ["--script=bot.py"], [], "."),
        ("{root}/bin/peer", ["-m", "bot"], [], "."),
        ("{root}/bin/peer", [], ["--folder", "."], "."),
        ("bin/peer", [], [], "."),
        ("peer", [], [], "."),
    ],
)
def test_a_full_path_runs_in_its_own_folder_unless_a_file_here_is_named(
    cli, tmp_path, monkeypatch, program, arguments, options, folder
):
    launcher = tmp_path / "bin" / "peer"
    launcher.parent.mkdir()
    launcher.write_text(f"#!/bin/sh\nexec {mock('f5', 'ran-here')}")
    launcher.chmod(0o755)
    (tmp_path / "bot.py").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(launcher.parent), prepend=os.pathsep)
    line = command(program.format(root=tmp_path), *arguments)
    assert cli("engines", "add", "peer", line, "--protocol", "gtp", *options)[0] == 0
    assert list(tmp_path.rglob("ran-here")) == [tmp_path / folder / "ran-here"]
