import pygame
import pytest

from othello_arena.analysis.review import Grade
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import board_string, read_position

WIPEOUT = "e6f4e3f6g5d6e7f5c5"


def test_one_click_after_a_game_reviews_it_and_back_returns(user):
    user.start_game("othello4", "human", "random")
    user.play_on()
    played = user.table.session.moves
    user.click("review")
    study = user.studied()
    assert study.moves == played
    assert all(judged.exact for judged in study.review.move_reviews)
    user.press(pygame.K_HOME)
    user.until(lambda: user.texts.count("−10") == 4)
    assert user.shows("Exact")
    user.press(pygame.K_ESCAPE)
    user.until(lambda: user.has("rematch"))


def test_the_keys_the_graph_and_the_list_move_through_the_game(user):
    user.paste(WIPEOUT)
    study = user.studied()
    assert study.ply == study.review.turning_point
    assert study.review.move_reviews[study.ply].grade is Grade.BLUNDER
    assert user.shows("was better")
    user.press(pygame.K_END, pygame.K_LEFT, pygame.K_LEFT, pygame.K_RIGHT)
    assert (study.ply, len(study.view.discs)) == (8, 12)
    graph = user.controls.declared["graph"].box
    user.click_at((graph.x + 2, graph.centre[1]))
    assert study.ply == 0
    user.press(pygame.K_PAGEDOWN)
    assert study.ply == min(study.review.flagged_moves())
    user.click("move 4")
    assert study.ply == 4
    user.click_at((graph.right - 2, graph.centre[1]))
    assert user.shows("Black wins by 64")


def test_a_side_line_leaves_the_game_as_it_was(user):
    user.paste(WIPEOUT)
    study = user.studied()
    user.press(pygame.K_HOME)
    user.click_at(study.view.cell((3, 2)).centre)
    assert user.shows("Side line")
    assert study.position == read_position(study.game, "d3")
    user.until(lambda: study.best_line)
    line = study.best_line
    user.press(pygame.K_b, pygame.K_RIGHT)
    assert study.moves[1 : study.ply] == line[:2]
    user.press(pygame.K_ESCAPE, pygame.K_END)
    assert study.position == read_position(study.game, WIPEOUT)


def test_try_again_plays_on_from_there_against_anyone(user):
    user.paste("4433221")
    user.studied()
    user.press(pygame.K_END, pygame.K_LEFT)
    user.until(lambda: user.shows("Win") and user.shows("in 1"))
    user.press(pygame.K_LEFT, pygame.K_LEFT, pygame.K_LEFT, pygame.K_a)
    user.click("opponent random", "start")
    assert (user.table.session.seats, user.moves) == (("random", "human"), ["4", "4", "3"])
    user.play_on(1)
    user.click("undo")
    assert len(user.moves) == 3
    assert not user.has("undo")


def test_a_position_is_set_up_played_and_continued(launch):
    user = launch()
    user.click("games", "set up", "game othello4", "brush 1")
    editor = user.shell.screen
    user.click_at(editor.view.cell((0, 0)).centre)
    user.click("brush 2")
    user.click_at(editor.view.cell((1, 1)).centre)
    user.see("a centre cell is empty")
    assert not user.has("play")
    user.click("brush 1")
    user.click_at(editor.view.cell((1, 1)).centre)
    user.click("turn 1", "play", "start")
    user.play_on(1)
    user = launch()
    user.click("continue")
    assert board_string(GAMES["othello4"], user.table.session.start) == "O----OX--XO----- O"
    assert user.table.session.is_human(Side.SECOND)
    assert len(user.moves) >= 2


@pytest.mark.parametrize(("keys", "stacked"), [([], 2), (["brush 2"], 0)])
def test_the_editors_connect_discs_fall_and_come_off_the_top(user, keys, stacked):
    user.click("games", "set up", "game connect3")
    user.click_at(user.shell.screen.view.cell((0, 0)).centre)
    user.click(*keys)
    user.click_at(user.shell.screen.view.cell((0, 2)).centre)
    user.click("analyse")
    assert set(user.studied().view.discs) == {(0, 4 - height) for height in range(stacked)}
