"""Games that arrive through a pipe, a piece at a time."""

import io

import pytest

from othello_arena.games.game import GAMES
from othello_arena.records import stream
from othello_arena.records.files import read_games, write_games
from othello_arena.records.stream import find_in_stream
from tests.records.samples import WIPE_OUT, wthor

BOARD = "----xxx--xo-----"
FILE = f"""Club night
f5d6c3 Tiger
1. f5 f6
2. e6 f4
White to move
----
xxx-
-xo-
----
(;GM[Othello]PB[山田]
B[C4];)
[Black "a"]
1. d3 c3
2. c4 *
{BOARD}
White
"""


class Pipe(io.BufferedIOBase):
    def __init__(self, pieces):
        self.pieces = list(pieces)

    def read1(self, _size=-1):
        return self.pieces.pop(0) if self.pieces else b""


def games_of(source):
    return find_in_stream(source, GAMES["othello"], lambda _line: None)


@pytest.mark.parametrize(
    ("lines", "transcript"),
    [
        (["start"], "start"),
        (["# a comment", "f5 d6 c3 Tiger"], "f5d6c3"),
        (["1. f5 d6 2. c3"], "f5d6c3"),
        (["4, 4, 5, 3"], "4453"),
        ([f"{BOARD} O; A1:+2"], f"{BOARD} o"),
        ([BOARD, "White"], f"{BOARD} o"),
        (["White to move", "----", "xxx-", "-xo-", "----"], f"{BOARD} o"),
        (["(;GM[Othello]B[F5]", "W[D6];)"], "f5d6"),
        (['[Black "a"]', "1. f5 d6", "2. c3 *"], "f5d6c3"),
        (['{"moves":', '["f5"]}'], "f5"),
        ([f"{WIPE_OUT[:8]}\n{WIPE_OUT[8:]}"], WIPE_OUT),
    ],
)
def test_a_complete_game_is_given_before_more_is_read(lines, transcript):
    pipe = Pipe([*(f"{line}\r\n".encode() for line in lines), b"unread"])
    found, _line = next(games_of(pipe))
    assert write_games([found.read()], "transcript", named=False) == f"{transcript}\n"
    assert pipe.pieces == [b"unread"]


def test_a_pipe_that_is_cut_within_any_line_gives_the_files_games():
    data, expected = FILE.encode(), read_games(FILE).records
    assert len(expected) == 6
    for cut in range(1, len(data)):
        if data[cut - 1 : cut] != b"\n" and data[cut - 1 : cut].isascii():
            games = list(games_of(Pipe([data[:cut], data[cut:]])))
            assert [found.read() for found, _line in games] == expected
            assert [line for _found, line in games] == [2, 3, 5, None, None, 15]


def test_a_long_file_is_read_in_chunks_as_it_is_whole(monkeypatch):
    expected = read_games(FILE * 5).records
    for size in range(60, 90):
        monkeypatch.setattr(stream, "CHUNK_BYTES", size)
        games = games_of(io.BytesIO(FILE.replace("山田", "Yamada").encode() * 5))
        assert [found.read().moves for found, _line in games] == [one.moves for one in expected]


def test_wthor_is_read_from_a_stream():
    games = games_of(io.BytesIO(wthor([56, 64], [34])))
    assert [len(found.read().moves) for found, _line in games] == [2, 1]
