import copy
import pickle

import pytest

from othello_arena import api
from othello_arena.arena.roster import roster
from othello_arena.games.game import GAMES
from othello_arena.players.registry import SCRIPT_PLAYERS
from tests.processes import run_python


def first(board):
    """Takes the first move."""
    return board.moves[0]


def negamax(board):
    return board.score if not board.moves else max(-negamax(board.play(m)) for m in board.moves)


@pytest.fixture(autouse=True)
def _no_guests_stay():
    yield
    SCRIPT_PLAYERS.clear()


def test_a_search_over_boards_finds_the_exact_score():
    assert negamax(api.Board.read("a2a1b1", "othello4")) == 10


def test_the_side_that_is_to_move_after_a_line_of_four_has_lost():
    board = api.Board.read("171717", "connect4")
    assert (board.score, board.grid[:, 0].tolist()) == (None, [0, 0, 0, 1, 1, 1])
    assert board.play("1").score < 0
    assert board.play("2").play("7").score < 0


def test_a_function_plays_every_game(game):
    assert api.match(first, "random", game.id, games=5, seed=1).games == 5


@pytest.mark.parametrize("answer", ["a1", "pass", None, 19])
def test_an_illegal_answer_is_named(answer):
    with pytest.raises(api.UserError, match=f"{answer!r}, which is not a legal move"):
        api.match(lambda _board: answer, "random")


def test_an_added_function_is_an_opponent_in_its_own_games():
    api.add(first, games="connect4")
    cards = {id: {o.spec: o.description for o in roster(GAMES[id]).opponents} for id in GAMES}
    assert cards["connect4"]["first"] == "Takes the first move."
    assert "first" not in cards["othello"]
    assert api.ask("First", api.Board.read(game="connect4")) == "1"
    with pytest.raises(api.UserError, match="already"):
        api.add(first, "random")


def test_a_copied_or_unpickled_board_is_the_same_key_in_any_process(game):
    board = api.Board.read(game=game.id)
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board
    script = f"from othello_arena import api; print(hash(api.Board.read(game='{game.id}')))"
    assert int(run_python("-c", script)[1]) == hash(board)
