"""GGF, SGF, PGN and WTHOR as other programs write them."""

import struct

import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import Outcome, Side
from othello_arena.records.files import read_file, read_games, write_games
from tests.records.samples import WIPE_OUT

WHITE_FIRST = "---------------------------ox------xo--------------------------- o"


def only(text):
    (record,), problems = read_games(text)
    assert not problems
    return record


@pytest.mark.parametrize(
    ("text", "transcript"),
    [
        ("2 (;GM[Othello]TY[8]B[F5/-1.5/0.2]W[d6//3]\nB[Ｃ３];)", "f5d6c3"),
        ("(;GM[Othello]TY[s4r4]B[A2];)", "a2"),
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ---- O]W[A3];)", "-----ox--xo----- o a3"),
        ("(;GM[2]FF[4];B[fe]C[a \\] (;b];W[df](;B[cc])(;B[ce];W[fd]))", "f5d6c3"),
        ("(;GM[2];W[f4])", f"{WHITE_FIRST} f4"),
        ("(;GM[2]SZ[4]AB[a1:b1]PL[B];B[a2])", "xx---ox--xo----- x a2"),
        (
            '[Event "x"]\n1.F5 {best; (by far} D6 $1 (1... f6 (1... f4) 2. e6) ; c5\n2.c3!? *',
            "f5d6c3",
        ),
        ('[Black "a"][White "b"] f5d6c3', "f5d6c3"),
        ('[Event "x"]\n1. f5 d6 2. c3 1-0\n\nThanks for playing', "f5d6c3"),
        ('[FEN "8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1"]\n1... f4', f"{WHITE_FIRST} f4"),
        (f'[FEN "{WHITE_FIRST}"]\nf4', f"{WHITE_FIRST} f4"),
    ],
)
def test_moves_and_starts(text, transcript):
    assert write_games([only(text)], "transcript") == f"{transcript}\n"


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("(;GM[Othello]RE[-64.00:t]B[F5];)", Side.SECOND),
        ("(;GM[2]RE[B+Resign];B[f5])", Side.FIRST),
        ("(;GM[2]RE[Draw];B[f5])", None),
        ('[Result "0-64"] f5', Side.SECOND),
        ('[Event "x"] f5 1-0', Side.FIRST),
    ],
)
def test_an_unfinished_game_keeps_its_stated_result(text, winner):
    assert only(text).outcome == Outcome(winner, 0, resigned=True)


def test_a_finished_game_takes_its_result_from_the_board():
    assert only(f'[Result "0-1"] {WIPE_OUT}').outcome == Outcome(Side.FIRST, 64)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2003.12.15_12:33:18.MST", "2003-12-15"),
        ("2024/3/9", "2024-03-09"),
        ("2024.03.??", "2024-03"),
        ("2024.00.00", "2024"),
        ("947375357", "2000-01-08"),
        ("01/02/2024", ""),
        ("2024-02-30", ""),
    ],
)
def test_dates(written, date):
    assert only(f"(;GM[Othello]DT[{written}];)").date == date


def test_pgn_names_whose_quotes_were_not_escaped():
    assert only('[Black "Al "Ace" [JP]"]\nf5').names[0] == 'Al "Ace" [JP]'


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("(;GM[Othello]B[F5]B[D6];)", "move 2: d6 is illegal here, as it is White's turn"),
        ("(;GM[Othello]B[F5]W[", "cut short"),
        ("(;GM[Othello]BO[8 --- *];)", "starting position"),
        ("(;GM[Othello]TY[10];)", "size '10'"),
        ("(;GM[Amazons];)", "'Amazons'"),
        ("(;GM[1]SZ[19];B[pd])", "'Go'"),
        ("(;GM[2];B[f5];AE[f5])", "changes the board"),
        ("(;GM[2]AB[z9])", "starting position"),
        ('[Event "x"]\n1. f5 (1. d3', "cut short"),
        ('[Event "x"]\n1. e4 e5 2. Nf3', "move 1: e4 is illegal"),
    ],
)
def test_a_game_that_cannot_be_used_spares_the_next(bad, message):
    good = '[Event "y"]\nf5' if bad.startswith("[") else "(;GM[Othello]B[F5];)"
    records, (problem,) = read_games(f"{bad}\n{good}")
    assert write_games(records, "transcript") == "f5\n"
    assert problem.startswith("Game 1: ")
    assert message in problem


def wthor(*games, count=None, names=0, size=8):
    header = bytes([20, 25, 1, 1]) + struct.pack(
        "<IHHB3x", len(games) if count is None else count, names, 2024, size
    )
    return header + b"".join(struct.pack("<HHHBB60s", 0, 1, 0, 64, 64, bytes(g)) for g in games)


def test_wthor_finds_its_names_beside_it(tmp_path):
    (tmp_path / "year.wtb").write_bytes(wthor([56, 64, 33]))
    assert read_file(tmp_path / "year.wtb").records[0].names == ("", "")
    (tmp_path / "Wth.jou").write_bytes(wthor(names=2) + struct.pack("20s20s", b"Ann", b"Ren\xe9"))
    (tmp_path / "WTH.TRN").write_bytes(wthor(names=1) + struct.pack("26s", b"Open"))
    (record,), _problems = read_file(tmp_path / "year.wtb")
    assert (record.names, record.event, record.date) == (("René", "Ann"), "Open", "2024")
    assert write_games([record], "transcript") == "f5d6c3\n"
    with pytest.raises(UserError, match="only names"):
        read_file(tmp_path / "Wth.jou")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (wthor([56], [56, 99]), "Game 2: move 2: '99' is not a move in Othello."),
        (wthor([56], [56])[:-1], "Game 2: the file is cut short here."),
        (wthor([56], count=2**32 - 1), "Game 2: the file is cut short here."),
    ],
)
def test_a_damaged_wthor_file_gives_what_it_can(data, problem):
    records, problems = read_games(data)
    assert (len(records), problems) == (1, [problem])


def test_wthor_of_another_board_is_refused():
    with pytest.raises(UserError, match="8×8"):
        read_games(wthor([56], size=10))


def test_every_wthor_score_matches_its_replayed_game(public_data):
    data = (public_data / "records" / "WTH_2024.wtb").read_bytes()
    for record, discs in zip(read_games(data).records, data[22::68], strict=True):
        assert record.outcome.resigned or record.outcome.score == 2 * discs - 64
