import numpy as np
import pytest

from othello_arena.analysis.score import Score
from othello_arena.games.game import GAMES, Connect, Othello, Side
from othello_arena.games.notation import replay
from othello_arena.games.tree import GameNode
from othello_arena.ui import routes
from othello_arena.ui.boards import evaluation, othello
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.kit import theme
from tests.ui.contrast import LARGE_RATIO, contrast, faint_texts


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


@pytest.mark.parametrize("game", GAMES.values(), ids=repr)
def test_a_move_is_refused_exactly_when_the_rules_forbid_it(game):
    rng, position = np.random.default_rng(0), game.start
    while moves := game.legal_moves(position):
        view = view_of(game, position)
        legal = view.squares(set(moves) & set(game.cells))
        for square in view.squares(game.cells):
            assert bool(view.refusal(square, position.side)) != bool(view.target(square, legal))
        position = game.play(position, moves[rng.integers(len(moves))])


@pytest.mark.parametrize(
    ("game", "value", "exact", "words"),
    [
        ("connect4", 0.02, False, "an even game"),
        ("connect4", 0, True, "a draw"),
        ("connect4", -7, True, "a loss in 15"),
        ("connect4", 0.3, False, "a lead of 0.3"),
        ("othello", -10, True, "a loss by 10"),
        ("othello", -3.6, False, "a deficit of 4"),
    ],
)
def test_a_score_reads_as_part_of_a_sentence(game, value, exact, words):
    view = view_of(GAMES[game])
    assert view.score_phrase(view.game.start, Score(value, exact, Side.FIRST)) == words


@pytest.mark.parametrize("game", ["othello", "connect4"])
def test_the_evaluation_bar_has_enough_contrast_in_every_theme(user, game):
    ui, view = user.ui, view_of(GAMES[game])
    for name in theme.NAMES:
        user.context.prefer(theme=name)
        ui.begin(ui.surface, 0)
        outline = view.fit(ui, ui.page)
        evaluation.draw_bar(ui, view, outline, None)
        x, y = outline.x - evaluation.BAR_ROOM / 2 - 2, view.cells.centre[1]
        edge = x - evaluation.BAR_WIDTH / 2
        spots = (x, y - 40), (x, y + 40), (edge - 1, y + 40), (edge - 5, y + 40), (edge - 5, y)
        upper, lower, rim, page, mark = (ui.surface.get_at(user.in_window(spot)) for spot in spots)
        assert min(contrast(upper, lower), contrast(rim, page), contrast(mark, page)) >= LARGE_RATIO


def test_the_contrast_check_finds_faint_text(user, monkeypatch):
    assert contrast((119, 119, 119), theme.WHITE) == pytest.approx(4.48, abs=0.01)
    assert faint_texts(user) == set()
    monkeypatch.setitem(theme.COLOURS, "MUTED", ((100, 112, 130), *theme.COLOURS["MUTED"][1:]))
    assert {fault.split(":")[0] for fault in faint_texts(user)} == {"dark"}
    monkeypatch.undo()
    theme.use("dark")
