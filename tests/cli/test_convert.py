import io
import sys

import pytest


@pytest.fixture
def convert(cli, monkeypatch):
    def run(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return cli("convert", "-", *arguments)

    return run


def test_prints_every_game_of_a_file(cli, tmp_path):
    (tmp_path / "games.dat").write_text("(;GM[Othello]B[F5]W[D6];)\n(;GM[Othello]B[C4];)")
    assert cli("convert", tmp_path / "games.dat", "--to", "transcript") == (0, "f5d6\nc4\n", "")


def test_a_faulty_game_fails_the_command_but_not_the_others(convert):
    problem = "Game 1 (line 1): move 2: a1 is illegal here.\n"
    assert convert("f5a1\nF5 D6", "--to", "transcript") == (1, "f5d6\n", problem)


def test_game_says_which_board_bare_moves_are_on(convert):
    ggf = "(;GM[Othello]RE[?]TY[4]BO[4 -----O*--*O----- *]B[A2];)\n"
    assert convert("a2", "--to", "ggf", "--game", "othello4") == (0, ggf, "")


def test_a_mixed_list_says_which_game_each_line_is(convert):
    pgn = '[Variant "othello"] f5 *\n[Variant "othello6"] c2 *\n[Variant "connect3"] 3 *'
    lines = "f5 ; othello\nc2 ; othello6\n3 ; connect3\n"
    assert convert(pgn, "--to", "transcript") == (0, lines, "")
    assert convert(lines, "--to", "transcript", "--game", "connect4") == (0, lines, "")
    assert convert("33", "--to", "transcript", "--game", "connect3") == (0, "33\n", "")


def test_a_game_that_the_format_cannot_hold_is_named_and_the_others_are_written(convert):
    status, output, error = convert("f5a1\n4453\nc4", "--to", "sgf")
    assert (status, output.count("\n"), output.count(";B[c4]")) == (1, 1, 1)
    assert error.endswith("Game 2: SGF cannot hold Connect Four. Use another format.\n")


def test_mistakes_get_one_line(cli, convert, tmp_path):
    for (status, output, error), cause in [
        (cli("convert", tmp_path / "missing", "--to", "ggf"), "missing"),
        (cli("convert", tmp_path, "--to", "ggf"), tmp_path.name),
        (convert("4453", "--to", "sgf"), "SGF cannot hold Connect"),
    ]:
        assert (status, output, error.count("\n")) == (1, "", 1)
        assert cause in error
