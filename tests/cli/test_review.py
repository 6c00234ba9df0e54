import json

import pytest
from click.testing import CliRunner

from othello_arena.cli.review import command
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.games.line import is_legal

ROUT = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7"
WITH_A_PASS = "d3c3b3b2f5a3a1c1e3"


def run(text, *options):
    return CliRunner().invoke(
        command, ["-", *options], input=text, catch_exceptions=False, standalone_mode=False
    )


def test_json_has_each_move_and_lines_that_can_be_played():
    result = run(f"{ROUT}\n{WITH_A_PASS}\nf5d6c3d3c4\n", "--json")
    rout, passed, tiger = map(json.loads, result.stdout.splitlines())
    assert (result.return_value, tiger["opening"]) == (0, "Tiger")
    for review, written in ((rout, ROUT), (passed, WITH_A_PASS)):
        assert list(review) == ["opening", "accuracy", "moves"]
        assert [0 < percent <= 100 for percent in review["accuracy"]] == [True, True]
        names = [move["move"] for move in review["moves"]]
        assert "".join(names) == written
        for ply, move in enumerate(review["moves"]):
            assert list(move) == ["move", "grade", "loss", "best", "reasons"]
            assert move["grade"] in ("good", "inaccuracy", "mistake", "blunder")
            assert bool(move["reasons"]) == (move["grade"] != "good")
            for reason in move["reasons"]:
                assert list(reason) == ["kind", "text", "cells", "line"]
                assert "pass" not in reason["line"]
                assert reason["line"][0] in (move["move"], move["best"])
                assert is_legal(GAMES["othello"], names[:ply] + reason["line"])
    reasons = [r for one in (rout, passed) for move in one["moves"] for r in move["reasons"]]
    corners = [reason for reason in reasons if reason["kind"] == "corner"]
    assert corners
    for reason in corners:
        assert reason["cells"][0] in {"a1", "h1", "a8", "h8"} & set(reason["line"])


def test_connect_names_moves_by_column_and_cells_by_column_and_row():
    review = json.loads(run("1414141", "--game", "connect4", "--json").stdout)
    (reason,) = review["moves"][5]["reasons"]
    assert review["opening"] is None
    assert (reason["kind"], reason["line"]) == ("missed_block", ["4", "1"])
    assert reason["cells"] == ["a4", "a1", "a2", "a3"]


def test_text_numbers_the_moves_without_passes(tmp_path):
    (path := tmp_path / "game.txt").write_text(WITH_A_PASS)
    lines = CliRunner().invoke(command, [str(path)]).stdout.splitlines()
    assert lines[0].startswith("Game 1: Othello")
    assert lines[1].startswith("Black: accuracy ")
    rows = [line.split()[:3] for line in lines if line[3:4] == "."]
    assert [row[0] for row in rows] == [f"{number}." for number in range(1, 10)]
    assert rows[-2:] == [["8.", "White", "c1"], ["9.", "White", "e3"]]


def test_a_faulty_game_is_reported_and_the_others_keep_their_numbers():
    result = run("f5d6a1\nf5\n")
    assert result.return_value == 1
    assert result.stderr == "Game 1 (line 1): move 3: a1 is illegal here.\n"
    assert result.stdout.startswith("Game 2: Othello")
    assert "White: no choices" in result.stdout


def test_a_file_with_no_game_is_an_error():
    with pytest.raises(UserError, match="No games found"):
        run("hello")
