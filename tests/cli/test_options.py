"""Files of positions, through `move`."""

import pytest

ONLY_D2_FLIPS_TWO = "----XOO--XO----- X"


@pytest.fixture
def move(cli, tmp_path):
    def run(data):
        (tmp_path / "positions").write_bytes(data)
        return cli("move", "count-stone", tmp_path / "positions", "--game", "othello4")

    return run


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_blanks_comments_and_a_bom_are_skipped(move, newline):
    lines = ["# two", "", ONLY_D2_FLIPS_TWO, "  ", "% more", f"{ONLY_D2_FLIPS_TWO}; D2:+4"]
    assert move(newline.join(lines).encode("utf-8-sig")) == (0, "d2\nd2\n", "")


def test_a_bad_line_is_numbered_after_the_answers_before_it(move):
    error = "Error: line 3: move 1: a1 is illegal here\n"
    assert move(f"{ONLY_D2_FLIPS_TWO}\n\na1".encode()) == (1, "d2\n", error)


def test_utf_16_as_powershell_writes_it_is_read(move):
    assert move(f"{ONLY_D2_FLIPS_TWO}\r\n".encode("utf-16")) == (0, "d2\n", "")


def test_a_line_with_no_position_is_noted(move):
    note = "Note: no position was found on line 2.\n"
    assert move(f"{ONLY_D2_FLIPS_TWO}\noops\n{ONLY_D2_FLIPS_TWO}".encode()) == (0, "d2\nd2\n", note)
    status, _, error = move(b"oops")
    assert (status, error.count("\n"), "No games found" in error) == (1, 1, True)


def test_a_faulty_record_is_numbered_as_a_game(move):
    assert move(b"(;GM[Othello]B[A1];)")[2] == "Error: game 1: move 1: a1 is illegal here\n"


def test_a_file_that_is_not_text_is_named_as_the_cause(move):
    assert "not text" in move(b"GIF89a\0\0;")[2]
