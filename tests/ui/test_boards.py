import pytest

from othello_arena.games.game import GAMES, Connect, Othello
from othello_arena.games.notation import replay
from othello_arena.games.tree import GameNode
from othello_arena.ui import routes
from othello_arena.ui.boards import othello
from othello_arena.ui.boards.families import view_of


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Connect("connect5", "Connect Five", 7, 6, run=5), ["line of 5", "near the middle"]),
        (Othello("reversi6", "Reversi", 6), ["Trap", "A corner can never be flipped"]),
    ],
)
def test_how_to_play_explains_a_new_size_of_a_known_family(user, game, words):
    user.context.navigate(routes.HowToPlay(game))
    user.until(lambda: not user.context.tasks.running)
    user.frame(1)
    assert all(map(user.shows, words))
    assert not user.context.overlays.dialogs


def test_a_move_is_animated_only_when_the_board_is_one_move_behind():
    game = GAMES["othello"]
    end = GameNode(game, game.start).play_line(replay(game, game.start, ["f5", "d6", "c3"]).moves)
    _root, first, _second, third = end.path
    one_flip = othello.WAVE_SECONDS + othello.FLIP_SECONDS
    assert view_of(game).animation_seconds(first) == pytest.approx(one_flip)
    view = view_of(game)
    view.follow(first, 10)
    assert view.settles_at == pytest.approx(10 + one_flip)
    view.follow(third, 20)
    assert (len(view.discs), view.last) == (7, (2, 2))
    assert view.settles_at < 20
