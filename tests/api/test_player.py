"""`api.player`, `api.ask`, and a board's planes and actions."""

import numpy as np
import pytest

from othello_arena import api
from othello_arena.api import Board, UserError
from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players import collection, loaded
from othello_arena.players.registry import create_player
from othello_arena.players.trained import bundled_path
from othello_arena.storage.model_file import copy_model


def test_actions_count_from_the_top_left():
    board = Board.read("f5")
    assert dict(zip(board.moves, board.actions, strict=True)) == {"f4": 29, "d6": 43, "f6": 45}
    assert (board.action("A1"), board.action("pass"), board.move(np.int64(63))) == (0, 64, "h8")
    assert (board.mask.shape, np.flatnonzero(board.mask).tolist()) == ((65,), board.actions)
    assert np.argwhere(board.planes[..., 0]).tolist() == [[3, 3]]
    columns = Board.read("111111", "connect4")
    assert (columns.mask.tolist(), columns.move(0)) == ([False] + [True] * 6, "1")
    for wrong in (lambda: columns.action("pass"), lambda: columns.move(7), lambda: board.move(-1)):
        with pytest.raises(UserError):
            wrong()


def test_a_won_game_is_over_from_either_side():
    lost = Board.read("12121", "connect3")
    assert (lost.swapped.score, lost.score, lost.swapped.moves) == (11, -11, [])
    with pytest.raises(UserError, match="after the end"):
        lost.swapped.play("3")


def test_scores_are_for_the_side_to_move():
    player, board = api.player("engine:depth=12", "othello4"), Board.read(game="othello4")
    assert set(player.scores(board).values()) == {-10}
    rng = np.random.default_rng(0)
    while board.moves != ["pass"]:
        board = board.play(rng.choice(board.moves)) if board.moves else Board.read(game="othello4")
    after = player.scores(board.play("pass"))
    assert (player.move(board), player.scores(board)) == ("pass", {"pass": -max(after.values())})


@pytest.mark.parametrize("spec", ["patterns:depth=1", "engine:level=3"])
def test_a_loaded_player_moves_as_a_new_one_does(spec):
    game, board = GAMES["othello6"], Board.read(game="othello6")
    player = api.player(spec, game.id)
    for seed in range(8):
        new, rng = create_player(spec, game), np.random.default_rng(seed)
        move = game.move_name(new.choose(boards_of(board.position), rng, Cancel())[0])
        assert player.move(board, seed) == api.ask(spec, board, seed) == move
        board = board.play(move)


def test_a_loaded_player_serves_as_any_player():
    player = api.player("rules", "connect3")
    assert api.match(player, "random", "connect3", 40, seed=1).wins > 30
    with pytest.raises(UserError, match="takes a Board of connect3"):
        player.move(Board.read())
    with pytest.raises(UserError, match="no scores"):
        api.player("random").scores(Board.read())


def test_ask_loads_a_model_again_only_when_it_has_changed(monkeypatch, tmp_path):
    loads, board = [], Board.read(game="connect3")
    monkeypatch.setattr(loaded, "create_player", lambda *it: loads.append(it) or create_player(*it))
    copy_model(bundled_path(board.game, "patterns"), tmp_path / "m.safetensors", name="mine")
    info = collection.take_in(tmp_path / "m.safetensors")
    api.ask("mine", board), api.ask("mine", board)
    assert len(loads) == 1
    collection.rename(info, "Mine")
    api.ask("mine", board)
    assert len(loads) == 2
    collection.delete(info)
    with pytest.raises(UserError):
        api.ask("mine", board)
