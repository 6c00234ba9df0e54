import pygame
import pytest

from othello_arena.analysis.review import Grade
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import board_string, read_move, read_position

WIPEOUT = "e6f4e3f6g5d6e7f5c5"


def test_one_click_after_a_game_reviews_it_and_back_returns(user):
    user.start_game("othello4", "human", "random")
    user.play_on()
    played = user.controller.session.moves
    user.click("review")
    controller = user.reviewed()
    assert list(controller.record.moves) == played
    assert all(one.exact for one in controller.review.move_reviews.values())
    user.press(pygame.K_HOME)
    user.until(lambda: user.texts.count("−10") == 4)
    assert user.shows("Exact")
    user.press(pygame.K_ESCAPE)
    user.until(lambda: user.has("rematch"))


def test_the_keys_the_graph_and_the_list_move_through_the_game(user):
    user.paste(WIPEOUT)
    controller = user.reviewed()
    assert controller.node.ply == controller.review.turning_point
    assert controller.move_review.grade is Grade.BLUNDER
    assert user.shows("was better")
    user.press(pygame.K_END, pygame.K_LEFT, pygame.K_LEFT, pygame.K_RIGHT)
    assert (controller.node.ply, len(user.view.discs)) == (8, 12)
    graph = user.controls.declared["graph"].box
    user.click_at((graph.x + 2, graph.centre[1]))
    assert controller.node.ply == 0
    user.press(pygame.K_PAGEDOWN)
    assert controller.node.ply == min(controller.review.flagged_moves())
    user.click("move 4")
    assert controller.node.ply == 4
    user.click_at((graph.right - 2, graph.centre[1]))
    assert user.shows("Black wins by 64")


def test_a_variation_leaves_the_game_as_it_was(user):
    user.paste(WIPEOUT)
    controller = user.reviewed()
    user.press(pygame.K_HOME)
    user.click_at(user.view.cell((3, 2)).centre)
    assert user.shows("Back to the game")
    assert controller.node.position == read_position(controller.game, "d3")
    user.until(lambda: controller.analyst.analysis.best_line)
    line = controller.analyst.analysis.best_line
    user.press(pygame.K_b, pygame.K_RIGHT, pygame.K_k, pygame.K_RIGHT)
    assert controller.node.moves[1:] == line[:2]
    user.press(pygame.K_ESCAPE, pygame.K_END)
    assert controller.node.position == read_position(controller.game, WIPEOUT)


def test_nested_variations_are_kept_and_each_is_entered_by_its_first_move(user):
    user.paste(WIPEOUT)
    controller = user.reviewed()

    def play(*names):
        for name in names:
            user.click_move(read_move(controller.game, controller.node.position, name))

    def is_after(moves):
        return user.shows("Back to the game") and controller.node.position == read_position(
            controller.game, moves
        )

    user.press(pygame.K_HOME)
    play("d3", "c3", "c4")
    user.press(pygame.K_LEFT, pygame.K_LEFT)
    play("c5", "b6")
    user.press(pygame.K_ESCAPE)
    play("f5", "d6")
    user.press(pygame.K_ESCAPE)
    for entry, whole in ((["d3"], "d3c3c4"), (["d3", "c5"], "d3c5b6"), (["f5"], "f5d6")):
        play(*entry)
        user.press(*[pygame.K_RIGHT] * 3)
        assert is_after(whole)
        user.press(pygame.K_ESCAPE)
        assert not user.shows("Back to the game")


def test_a_review_opened_from_a_review_leads_back_to_where_the_first_came_from(user):
    user.click("settings")
    for moves in (WIPEOUT, "f5d6"):
        user.paste(moves)
        user.until(
            lambda moves=moves: (
                user.has("graph") and len(user.controller.record.moves) == len(moves) // 2
            )
        )
    user.press(pygame.K_ESCAPE)
    assert user.has("theme dark")


def test_try_again_plays_on_from_there_against_anyone(user):
    user.paste("4433221")
    user.reviewed()
    user.press(pygame.K_END, pygame.K_LEFT)
    user.until(lambda: user.shows("Win") and user.shows("in 1"))
    user.press(pygame.K_LEFT, pygame.K_LEFT, pygame.K_LEFT, pygame.K_a)
    user.click("opponent random", "start")
    assert (user.controller.session.seats, user.moves) == (("random", "human"), ["4", "4", "3"])
    user.play_on(1)
    user.click("undo")
    assert len(user.moves) == 3
    assert not user.has("undo")


def test_a_position_is_set_up_played_and_continued(launch):
    user = launch()
    user.click("games", "set up", "game othello4", "brush 1")
    user.click_at(user.view.cell((0, 0)).centre)
    user.click("brush 2")
    user.click_at(user.view.cell((1, 1)).centre)
    user.see("a centre cell is empty")
    assert not user.has("play")
    user.click("brush 1")
    user.click_at(user.view.cell((1, 1)).centre)
    user.click("turn 1", "play", "start")
    user.play_on(1)
    user = launch()
    user.click("continue")
    assert board_string(GAMES["othello4"], user.controller.session.start) == "O----OX--XO----- O"
    assert user.controller.session.is_human(Side.SECOND)
    assert len(user.moves) >= 2


@pytest.mark.parametrize(("keys", "stacked"), [([], 2), (["brush 2"], 0)])
def test_the_editors_connect_discs_fall_and_come_off_the_top(user, keys, stacked):
    user.click("games", "set up", "game connect3")
    user.click_at(user.view.cell((0, 0)).centre)
    user.click(*keys)
    user.click_at(user.view.cell((0, 2)).centre)
    user.click("analyse")
    user.reviewed()
    assert set(user.view.discs) == {(0, 4 - height) for height in range(stacked)}
