import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, IllegalMoveError, Outcome, Side
from othello_arena.games.notation import (
    MAX_LINE,
    UnreadableError,
    board_string,
    read_move,
    read_position,
    replay,
)
from othello_arena.games.rules import PASS
from tests.records.samples import WITH_PASS, random_game

OTHELLO, CONNECT = GAMES["othello"], GAMES["connect4"]
AFTER_F5 = "-" * 27 + "OX------XXX" + "-" * 26 + " O"
AFTER_F5_D6_C3 = "------------------X--------XX------OXX-----O-------------------- O"


@pytest.mark.parametrize(
    "line",
    [
        "f5d6c3",
        "F5D6C3\r\n",
        "ｆ５ｄ６　Ｃ３",
        "f5, d6, c3",
        "f5-d6-c3",
        "f5/d6|c3",
        "1. f5 d6 2. c3",
        "1.f52.d63.c3",
        "1) f5 2) d6 3) c3",
        "黒f5 白d6 黒c3",
        "f5d6c3; d3:+0",
        "Tiger: f5d6c3 # so far",
        f"{AFTER_F5};D6C3",
        f"{AFTER_F5_D6_C3[:-2]}\nWhite",
        f"{AFTER_F5} d6c3",
        AFTER_F5_D6_C3,
        AFTER_F5_D6_C3.lower().replace("x", "*").replace("-", "."),
        AFTER_F5_D6_C3[:-1] + "White to move",
    ],
)
def test_one_position_however_it_is_written(line):
    assert board_string(OTHELLO, read_position(OTHELLO, line)) == AFTER_F5_D6_C3


@pytest.mark.parametrize("word", ["", "--", "PA", "pass", " Pass ", "パス"])
def test_a_pass_may_be_written_or_left_out(word):
    position = read_position(OTHELLO, WITH_PASS.format(word))
    assert position == read_position(OTHELLO, WITH_PASS.format(""))
    assert position.side == Side.FIRST


def test_a_game_can_end_with_empty_cells_and_closing_passes():
    end = read_position(OTHELLO, "e6f4e3f6g5d6e7f5c5 pass pass")
    assert OTHELLO.outcome(end) == Outcome(Side.FIRST, 64)


@pytest.mark.parametrize("line", ["4453 -2", "4453 2", "4, 4, 5, 3", "4 4 5 3", "d1 d2 e1 c1"])
def test_connect_ignores_a_score_but_not_further_moves(line):
    assert read_position(CONNECT, line) == read_position(CONNECT, "4453")


def test_a_small_board_has_its_own_a1():
    game = GAMES["othello4"]
    assert board_string(game, read_position(game, "a2")) == "----XXX--XO----- O"


@pytest.mark.parametrize(
    ("id", "line", "error", "message"),
    [
        ("othello", "f5d6a1", IllegalMoveError, "move 3: a1 is illegal"),
        ("othello", "f5 pass", IllegalMoveError, "move 2: pass is illegal"),
        ("othello", WITH_PASS.format("--") + "h8", IllegalMoveError, "move 10: h8"),
        ("othello", "e6f4e3f6g5d6e7f5c5a1", IllegalMoveError, "move 10: a1 comes after the end"),
        ("othello", "f5z9", UnreadableError, "move 2: 'z9' is not a move"),
        ("othello", "f5d66", UnreadableError, "'6' is not a move"),
        ("othello", "4453", UnreadableError, "'4453' is not a move"),
        ("othello", AFTER_F5[1:], UnreadableError, "takes 64 cells"),
        ("othello", "X" + "-" * 63 + " O", UnreadableError, "centre cell is empty"),
        ("othello", "f" * (MAX_LINE + 1), UnreadableError, "at most"),
        ("othello4", "f5", UnreadableError, "'f5' is not a move"),
        ("connect4", "4444444", IllegalMoveError, "move 7: column 4 is full"),
        ("connect4", "d1 d3", IllegalMoveError, "move 2: d3 is illegal"),
        ("othello", AFTER_F5[:-2], UnreadableError, "side to move is missing"),
        ("connect4", "48", UnreadableError, "'8' is not a move"),
        ("connect3", "X" + "-" * 24 + " O", UnreadableError, "floats"),
        ("connect3", "-" * 20 + "XXXOO X", UnreadableError, "already won"),
    ],
)
def test_a_mistake_is_named(id, line, error, message):
    with pytest.raises(error, match=message):
        read_position(GAMES[id], line)


def test_replaying_and_board_strings_agree_with_playing(game, rng):
    for _ in range(10):
        moves, positions = random_game(game, rng)
        names = [game.move_name(move) for move in moves if move != PASS]
        assert replay(game, game.start, names) == (tuple(moves), positions[-1])
        for position, move in zip(positions, moves, strict=False):
            assert read_move(game, position, game.move_name(move).upper()) == move
            assert read_position(game, board_string(game, position)) == position


@given(st.sampled_from(list(GAMES.values())), st.text() | st.text("XO-. ;1456cdef"))
def test_any_text_is_a_position_or_a_clear_error(game, line):
    try:
        position = read_position(game, line)
    except UserError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
    else:
        assert not position.me & position.opp


@pytest.mark.parametrize("word", ["pass", "PA", "--", "パス"])
def test_a_pass_after_a_long_transcript_hands_over_the_turn(word):
    game = GAMES["othello"]
    moves = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7"
    assert [read_position(game, text).side for text in (moves, f"{moves} {word}")] == [0, 1]
